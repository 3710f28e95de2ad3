tilenoise_plugin = executable(
  'tilenoise',
  'host.c',
  'last-values.c',
  'main.c',
  'noise-procedures.c',
  'paint.c',
  'parasite.c',
  'render.c',
  'stack.c',
  'storage.c',
  'volume-procedures.c',
  'volume.c',
  dependencies: [ui_dep, recipe_dep, bake_dep, gimp_dep, gegl_dep],
  win_subsystem: 'windows',
  install: true,
  install_dir: plugin_dir,
)

shared_module(
  'tilenoise',
  'gegl-operation.c',
  'gegl-properties.c',
  name_prefix: '',
  c_args: '-DTN_PLUGIN_DIR="@0@"'.format(get_option('prefix') / plugin_dir),
  dependencies: [recipe_dep, bake_dep, gegl_dep, dependency('gmodule-2.0', include_type: 'system')],
  install: true,
  install_dir: get_option('libdir') / 'gegl-0.4',
)
