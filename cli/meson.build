tilenoise_cli = executable(
  'tilenoise',
  'arguments.c',
  'batch.c',
  'commands/material-command.c',
  'commands/points-command.c',
  'commands/presets-command.c',
  'commands/render-command.c',
  'commands/targets-command.c',
  'console.c',
  png_dep.found() ? 'png-input.c' : [],
  'help.c',
  'input-files.c',
  'interrupts.c',
  'main.c',
  c_args: posix_args + codec_args,
  dependencies: [inputs_dep, export_dep, png_dep, dependency('threads')],
  install: true,
)

install_man(
  configure_file(
    input: 'tilenoise.1.in',
    output: 'tilenoise.1',
    configuration: {'VERSION': meson.project_version()},
  ),
)
