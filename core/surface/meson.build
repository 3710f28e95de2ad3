surface_loop_files = files('eval/blends.c', 'eval/picture-color.c', 'filters/loops.c')
blend_libraries = []
foreach name, flags : instruction_sets
  blend_libraries += static_library(
    'blends-' + name,
    surface_loop_files,
    c_args: noise_args + flags + ['-DTN_ISA=' + name],
    include_directories: root_include,
    pic: true,
  )
endforeach

# Each row of these two lists names a file.
listed_files = []
foreach line : (import('fs').read('map-list.h') + import('fs').read('filters/list.h')).split('\n')
  foreach macro, folder : {'MAP(': 'maps', 'CHANNEL(': 'channels', 'FILTER(': 'filters'}
    if line.strip().startswith(macro)
      listed_files += files(folder / line.split(', ')[-1].split(')')[0].replace('_', '-') + '.c')
    endif
  endforeach
endforeach

surface_dep = declare_dependency(
  link_with: static_library(
    'surface',
    'cache.c',
    'settings.c',
    'eval/compose.c',
    'eval/evaluator.c',
    'eval/globe.c',
    'eval/group-surface.c',
    'eval/layer-noise.c',
    'eval/extent.c',
    'eval/pixels.c',
    'eval/polar-projection.c',
    'eval/pull.c',
    'eval/render.c',
    'eval/resample.c',
    'eval/signals.c',
    'eval/stamp-signals.c',
    'eval/surface.c',
    'eval/tiled-image.c',
    'filters/apply.c',
    'filters/curvature.c',
    'filters/distance.c',
    'filters/globe-blur.c',
    'filters/height-grid.c',
    'filters/normals.c',
    'filters/reduce.c',
    'filters/filter-table.c',
    'maps/map-table.c',
    'plan/dependencies.c',
    'plan/keys.c',
    'plan/pass.c',
    'plan/plan.c',
    'plan/gradient-lookup.c',
    listed_files,
    c_args: noise_args,
    dependencies: noise_dep,
    link_whole: blend_libraries,
    pic: true,
  ),
  dependencies: noise_dep,
)
