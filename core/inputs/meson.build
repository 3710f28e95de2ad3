inputs_dep = declare_dependency(
  link_with: static_library('inputs', 'input-snapshot.c', 'inputs.c', dependencies: recipe_dep, pic: true),
  dependencies: recipe_dep,
)
