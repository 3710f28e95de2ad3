# A 32-bit off_t, which MinGW has by default, would end files at 2 GiB.
posix_args = ['-D_POSIX_C_SOURCE=200809L', '-D_FILE_OFFSET_BITS=64']

subdir('targets')

export_libraries = [glib_dep, parallel_dep, recipe_dep]

export_sources = files(
  'atomic-file.c',
  'channel-pack.c',
  'check.c',
  'engines/godot.c',
  'export.c',
  'formats/dds.c',
  'formats/format-table.c',
  'formats/ktx2.c',
  'formats/mipmaps.c',
  'formats/nrrd.c',
  'formats/raw.c',
  'formats/samples.c',
  'formats/vdb.c',
  'leftovers.c',
  'material.c',
  'numbering.c',
  'targets/target-list.c',
  'targets/target-parser.c',
  'texture-set.c',
)

# Each format that needs a library is a feature of the build, and defines TN_WITH_NAME.
codec_args = []
codec_deps = {}
foreach name, codec : {
  'png': ['formats/png.c', {'libisal': '2.30'}],
  'tiff': ['formats/tiff.c', {'libtiff-4': '4.5'}],
  'exr': ['formats/exr.c', {'OpenEXR': '3.1', 'libisal': '2.30'}],
  'gltf': ['engines/gltf.c', {'json-glib-1.0': '1.2'}],
}
  libraries = []
  found = true
  foreach library, version : codec[1]
    libraries += dependency(library, version: '>= ' + version, include_type: 'system',
                            required: get_option(name))
    found = found and libraries[-1].found()
  endforeach
  if found
    export_libraries += libraries
    export_sources += files(codec[0])
    codec_args += '-DTN_WITH_' + name.to_upper()
  endif
  codec_deps += {name: found ? libraries : []}
endforeach
# It reads PNG, for the command and the tests.
png_dep = dependency('libpng', include_type: 'system', required: get_option('png'))

export_dep = declare_dependency(
  link_with: static_library(
    'export',
    export_sources,
    include_directories: root_include,
    dependencies: export_libraries,
    c_args: posix_args + codec_args,
    pic: true,
  ),
  include_directories: root_include,
  dependencies: [glib_dep, parallel_dep, recipe_dep],
)
