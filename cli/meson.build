# The readers of input pictures, for the formats that the build has.
jpeg_dep = dependency('libjpeg', include_type: 'system', required: get_option('jpeg'))
lcms_dep = dependency('lcms2', include_type: 'system', required: get_option('lcms'))
reader_args = (jpeg_dep.found() ? ['-DTN_WITH_JPEG'] : []) + (lcms_dep.found() ? ['-DTN_WITH_LCMS'] : [])
reader_deps = [lcms_dep]
reader_sources = []
foreach name, libraries : {
  'png': png_dep,
  'jpeg': jpeg_dep,
  'tiff': codec_deps['tiff'],
  'exr': codec_deps['exr'],
}
  if '-DTN_WITH_' + name.to_upper() in codec_args + reader_args
    reader_deps += libraries
    reader_sources += 'readers' / name + '-reader.c'
  endif
endforeach

tilenoise_cli = executable(
  'tilenoise',
  'arguments.c',
  'batch.c',
  'commands/dials-command.c',
  'commands/material-command.c',
  'commands/points-command.c',
  'commands/presets-command.c',
  'commands/render-command.c',
  'commands/targets-command.c',
  'console.c',
  'help.c',
  'input-files.c',
  'interrupts.c',
  'main.c',
  'readers/decoding.c',
  'readers/picture-file.c',
  reader_sources,
  c_args: posix_args + codec_args + reader_args,
  dependencies: [recipe_dep, export_dep, inputs_dep, reader_deps, dependency('threads')],
  install: true,
)

install_man(
  configure_file(
    input: 'tilenoise.1.in',
    output: 'tilenoise.1',
    configuration: {'VERSION': meson.project_version()},
  ),
)
