blend_libraries = []
foreach name, flags : instruction_sets
  blend_libraries += static_library(
    'blends-' + name,
    'blends.c',
    c_args: noise_args + flags + ['-DTN_ISA=' + name],
    include_directories: root_include,
    pic: true,
  )
endforeach

subdir('maps')

surface_dep = declare_dependency(
  link_with: static_library(
    'surface',
    'compose.c',
    'globe.c',
    'grid.c',
    'hollows.c',
    'keys.c',
    'maps.c',
    'measure.c',
    'cache.c',
    'pass.c',
    'pixels.c',
    'prepare.c',
    'ramp.c',
    'render.c',
    'settings.c',
    'signals.c',
    'surface.c',
    map_files,
    c_args: noise_args,
    dependencies: noise_dep,
    link_whole: blend_libraries,
    pic: true,
  ),
  dependencies: noise_dep,
)
