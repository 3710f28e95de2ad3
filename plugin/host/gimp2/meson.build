executable('tilenoise', 'gimp2-calls.c', 'gimp2-main.c', plugin_sources, kwargs: plugin_options)
