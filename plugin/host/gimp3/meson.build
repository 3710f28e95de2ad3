executable('tilenoise', 'gimp3-calls.c', 'gimp3-main.c', plugin_sources, kwargs: plugin_options)
