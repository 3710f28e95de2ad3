# The half that needs no GTK, which the tests and the benchmark link as it is.
ui_logic_dep = declare_dependency(
  link_with: static_library(
    'tilenoise-ui-logic',
    'model.c',
    'preview/light.c',
    'preview/picture.c',
    'preview/renderer.c',
    'preview/shot.c',
    'request.c',
    'script.c',
    'stops.c',
    include_directories: root_include,
    dependencies: [recipe_dep, bake_dep, glib_dep, libm_dep],
    pic: true,
  ),
  include_directories: root_include,
  dependencies: [recipe_dep, bake_dep, glib_dep, libm_dep],
)

ui_dep = declare_dependency(
  link_with: static_library(
    'tilenoise-ui',
    'actions.c',
    'atlas-dialog.c',
    'channels.c',
    'controls.c',
    'destination.c',
    'dialog.c',
    'export-dialog.c',
    'form.c',
    'gallery.c',
    'gradients.c',
    'questions.c',
    'screen.c',
    'seeds.c',
    'thumbnails.c',
    'viewer.c',
    'widgets.c',
    dependencies: [ui_logic_dep, gimp_dep],
    pic: true,
  ),
  dependencies: [ui_logic_dep, gimp_dep],
)
