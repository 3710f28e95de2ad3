# The kernels as wide as AVX-512, but in plain C, which any CPU can run.
sixteen_lanes = static_library(
  'kernels-sixteen',
  kernel_files,
  surface_loop_files,
  c_args: noise_args + [
    '-DTN_PLAIN_LANES=16',
    '-DTN_ISA=sixteen',
    '-Wno-psabi',
  ],
  include_directories: root_include,
  override_options: 'optimization=1',
)

plain_dep = declare_dependency(
  link_with: static_library(
    'plain-kernels',
    'plain-cells.c',
    'plain-patterns.c',
    'plain-stamps.c',
    'plain-terrain.c',
    'plain.c',
    'scenes.c',
    link_whole: sixteen_lanes,
    dependencies: noise_testing_dep,
  ),
  dependencies: noise_testing_dep,
)

kernel_tests = {
  'angle': executable('angle_test', 'angle_test.c', dependencies: noise_testing_dep),
  'patterns': executable('patterns_test', 'patterns_test.c', dependencies: plain_dep),
  'plain': executable('kernels_test', 'kernels_test.c', dependencies: plain_dep),
}
foreach name, program : kernel_tests
  test('kernels-' + name, program, protocol: 'tap', args: '--tap', timeout: 600)
endforeach
