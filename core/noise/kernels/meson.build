# Each of these is compiled once for each instruction set. README.md says how to add one.
kernel_files = files(
  'patterns/knit.c',
  'patterns/scatter.c',
  'patterns/shapes.c',
  'patterns/tiles.c',
  'patterns/waves.c',
  'patterns/weave.c',
  'perlin/gullies.c',
  'perlin/isotropic.c',
  'perlin/perlin.c',
  'planes.c',
  'polar.c',
  'worley/per-lane.c',
  'worley/per-subtile.c',
  'worley/worley.c',
)

kernel_libraries = []
foreach name, flags : instruction_sets
  kernel_libraries += static_library(
    'kernels-' + name,
    kernel_files,
    c_args: noise_args + flags + ['-DTN_ISA=' + name],
    include_directories: root_include,
    pic: true,
  )
endforeach
