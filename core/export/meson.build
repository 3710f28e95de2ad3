posix_args = ['-D_POSIX_C_SOURCE=200809L']
png_dep = dependency('libpng', include_type: 'system')

export_libraries = [
  glib_dep,
  parallel_dep,
  recipe_dep,
  png_dep,
  dependency('OpenEXR', version: '>= 3.1', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  dependency('libtiff-4', version: '>= 4.5', include_type: 'system'),
]

export_sources = files(
  'atomic-file.c',
  'channel-pack.c',
  'check.c',
  'export.c',
  'formats/dds.c',
  'formats/exr.c',
  'formats/gltf.c',
  'formats/ktx2.c',
  'formats/mipmaps.c',
  'formats/nrrd.c',
  'formats/png.c',
  'formats/raw.c',
  'formats/samples.c',
  'formats/table.c',
  'formats/tiff.c',
  'formats/vdb.c',
  'material.c',
  'numbering.c',
  'targets.c',
)

export_dep = declare_dependency(
  link_with: static_library(
    'export',
    export_sources,
    include_directories: root_include,
    dependencies: export_libraries,
    c_args: posix_args,
    pic: true,
  ),
  include_directories: root_include,
  dependencies: [glib_dep, parallel_dep, recipe_dep],
)
