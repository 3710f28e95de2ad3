request_dep = declare_dependency(
  link_with: static_library(
    'tilenoise-request',
    'choices.c',
    'inputs.c',
    'request.c',
    dependencies: [recipe_dep, export_dep],
    pic: true,
  ),
  dependencies: [recipe_dep, export_dep],
)
