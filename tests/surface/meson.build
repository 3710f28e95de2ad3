random_layers_dep = declare_dependency(
  link_with: static_library('random-layers', 'random-layers.c', dependencies: noise_testing_dep),
  dependencies: noise_testing_dep,
)

foreach name : ['model', 'rules', 'picture']
  test(
    'surface-' + name,
    executable(
      name + '_test',
      name + '_test.c',
      dependencies: [random_layers_dep, export_dep],
      link_with: sixteen_lanes,
    ),
    protocol: 'tap',
    args: '--tap',
    timeout: 600,
  )
endforeach
