noise_testing_dep = declare_dependency(
  link_with: static_library('noise-testing', 'testing.c', dependencies: recipe_dep),
  dependencies: recipe_dep,
)

foreach name : [
  'distances',
  'formulas',
  'input',
  'materials',
  'placing',
  'same_bits',
  'scatter',
  'shapes',
  'terrain',
  'tiles',
  'tiling',
  'tone',
]
  test(
    'noise-' + name,
    executable(name + '_test', name + '_test.c', dependencies: noise_testing_dep),
    protocol: 'tap',
    args: '--tap',
    timeout: 600,
  )
endforeach
