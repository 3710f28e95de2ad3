module_dir = get_option('libdir') / 'gegl-0.4'
# The way from there to the plug-in's translations, which holds wherever the prefix is moved.
to_catalogs = hosts[0]['plugin_dir'] / 'locale'
foreach _ : module_dir.split('/')
  to_catalogs = '..' / to_catalogs
endforeach

shared_module(
  'tilenoise',
  'enums.c',
  'module.c',
  'operation.c',
  'properties.c',
  'values.c',
  name_prefix: '',
  c_args: '-DTN_TO_CATALOGS="@0@"'.format(to_catalogs),
  dependencies: [recipe_dep, export_dep, gegl_dep, dependency('gmodule-2.0', include_type: 'system')],
  install: true,
  install_dir: module_dir,
)
