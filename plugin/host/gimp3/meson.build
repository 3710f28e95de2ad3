executable('tilenoise', 'gimp3-calls.c', 'gimp3-main.c', 'gimp3-resources.c', plugin_sources, kwargs: plugin_options)
