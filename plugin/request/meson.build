request_dep = declare_dependency(
  link_with: static_library(
    'tilenoise-request',
    'export-choices.c',
    'input-choices.c',
    'material-files.c',
    'request.c',
    dependencies: [inputs_dep, export_dep],
    pic: true,
  ),
  dependencies: [inputs_dep, export_dep],
)
