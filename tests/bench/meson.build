add_languages('cpp', native: false)

if get_option('gimp')
  executable(
    'bench',
    'bench.c',
    'measure.c',
    'peers.c',
    'sweep.c',
    'libnoise-peer.cpp',
    # The unit of speed is defined at -O2.
    link_with: static_library('stb-peer', 'stb-peer.c', override_options: 'optimization=2',
                              include_directories: root_include),
    dependencies: [
      recipe_dep,
      bake_dep,
      gegl_dep,
      noise_testing_dep,
      meson.get_compiler('cpp').find_library('noise'),
    ],
  )
endif
