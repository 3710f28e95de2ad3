add_languages('cpp', native: false)

fastnoise_dep = []
fastnoise = get_option('fastnoise2')
if fastnoise != ''
  fastnoise_dep = declare_dependency(
    link_with: static_library(
      'fastnoise-peer',
      'fastnoise-peer.cpp',
      cpp_args: ['-std=c++17', '-DFASTNOISE_STATIC_LIB', '-isystem', fastnoise / 'include'],
      include_directories: root_include,
    ),
    dependencies: meson.get_compiler('cpp').find_library('FastNoise', dirs: fastnoise / 'lib'),
    compile_args: '-DTN_HAS_FASTNOISE',
  )
endif

if get_option('gimp')
  executable(
    'bench',
    'bench.c',
    'measure.c',
    'peers.c',
    'sweep.c',
    'libnoise-peer.cpp',
    # For the thread's CPU time.
    c_args: '-D_POSIX_C_SOURCE=200809L',
    # The unit of speed is defined at -O2.
    link_with: static_library('stb-peer', 'stb-peer.c', override_options: 'optimization=2',
                              include_directories: root_include),
    dependencies: [
      fastnoise_dep,
      gegl_dep,
      random_layers_dep,
      meson.get_compiler('cpp').find_library('noise'),
    ],
  )
endif
