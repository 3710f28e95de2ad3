# What the dialog does to a recipe, where that needs no GTK.
editing_dep = declare_dependency(
  link_with: static_library(
    'editing',
    'color-shift.c',
    'dial-links.c',
    'gradient-stops.c',
    'grips.c',
    'layer-edits.c',
    'painted-mask.c',
    'picture-colors.c',
    'picture-layers.c',
    dependencies: [recipe_dep, glib_dep, libm_dep],
    pic: true,
  ),
  dependencies: [recipe_dep, glib_dep, libm_dep],
)
