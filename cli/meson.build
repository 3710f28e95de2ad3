tilenoise_cli = executable(
  'tilenoise',
  'arguments.c',
  'console.c',
  'help.c',
  'main.c',
  'points.c',
  'presets.c',
  'render.c',
  dependencies: [recipe_dep, bake_dep],
  install: true,
)

install_man(
  configure_file(
    input: 'tilenoise.1.in',
    output: 'tilenoise.1',
    configuration: {'VERSION': meson.project_version()},
  ),
)
