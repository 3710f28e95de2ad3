tilenoise_cli = executable(
  'tilenoise',
  'arguments.c',
  'console.c',
  png_dep.found() ? 'gray-png.c' : [],
  'help.c',
  'inputs.c',
  'interrupts.c',
  'main.c',
  'material.c',
  'order.c',
  'points.c',
  'presets.c',
  'render.c',
  c_args: posix_args + codec_args,
  dependencies: [recipe_dep, export_dep, png_dep, dependency('threads')],
  install: true,
)

install_man(
  configure_file(
    input: 'tilenoise.1.in',
    output: 'tilenoise.1',
    configuration: {'VERSION': meson.project_version()},
  ),
)
