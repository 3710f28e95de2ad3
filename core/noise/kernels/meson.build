# One line for each unit. README.md says how to add one.
table_units = files(
  'worley/cell-points.c',
  'perlin/perlin.c',
  'planes.c',
  'table.c',
  'worley/per-lane.c',
  'worley/per-subtile.c',
  'worley/worley.c',
)
kernel_units = table_units + files(
  'perlin/gullies.c',
  'perlin/isotropic.c',
  'remap.c',
  'patterns/scatter.c',
  'patterns/tiles.c',
  'patterns/waves.c',
  'patterns/weave.c',
)

kernel_libraries = []
foreach name, flags : instruction_sets
  kernel_libraries += static_library(
    'kernels-' + name,
    kernel_units,
    c_args: noise_args + flags + ['-DTN_SET=' + name, '-DTN_SET_SIMD=TN_SIMD_' + name.to_upper()],
    include_directories: root_include,
    pic: true,
  )
endforeach
