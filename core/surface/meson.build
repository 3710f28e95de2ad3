blend_libraries = []
foreach name, flags : instruction_sets
  blend_libraries += static_library(
    'blends-' + name,
    'eval/blends.c',
    c_args: noise_args + flags + ['-DTN_ISA=' + name],
    include_directories: root_include,
    pic: true,
  )
endforeach

subdir('maps')

surface_dep = declare_dependency(
  link_with: static_library(
    'surface',
    'eval/compose.c',
    'eval/globe.c',
    'filters/height-grid.c',
    'filters/curvature.c',
    'plan/keys.c',
    'maps/table.c',
    'eval/measure.c',
    'cache.c',
    'plan/pass.c',
    'eval/pixels.c',
    'plan/plan.c',
    'plan/ramp.c',
    'eval/render.c',
    'settings.c',
    'eval/signals.c',
    'eval/evaluator.c',
    map_files,
    c_args: noise_args,
    dependencies: noise_dep,
    link_whole: blend_libraries,
    pic: true,
  ),
  dependencies: noise_dep,
)
