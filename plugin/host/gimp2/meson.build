executable('tilenoise', 'gimp2-calls.c', 'gimp2-main.c', 'gimp2-resources.c', plugin_sources, kwargs: plugin_options)
