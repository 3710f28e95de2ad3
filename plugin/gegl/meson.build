shared_module(
  'tilenoise',
  'enums.c',
  'module.c',
  'operation.c',
  'properties.c',
  'values.c',
  name_prefix: '',
  c_args: '-DTN_PLUGIN_DIR="@0@"'.format(get_option('prefix') / hosts[0]['plugin_dir']),
  dependencies: [recipe_dep, export_dep, gegl_dep, dependency('gmodule-2.0', include_type: 'system')],
  install: true,
  install_dir: get_option('libdir') / 'gegl-0.4',
)
