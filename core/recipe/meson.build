built_in_recipes = custom_target(
  output: 'built-in.c',
  depfile: 'built-in.d',
  command: [find_program('presets/embed.py'), '@OUTPUT@', '@DEPFILE@'],
)

recipe_dependencies = [surface_dep, glib_dep, cc.find_library('m', required: false)]

recipe_library = static_library(
  'tilenoise-recipe',
  'model/access.c',
  'resolve/applies.c',
  'error.c',
  'resolve/fill.c',
  'diagnostics/flatness.c',
  'syntax/names.c',
  'model/layers.c',
  'resolve/material-maps.c',
  'diagnostics/messages.c',
  'syntax/pack.c',
  'syntax/pairs.c',
  'syntax/parse.c',
  'presets/preset-files.c',
  'presets/presets.c',
  'syntax/ramps.c',
  'schema/relevance.c',
  'resolve/resolve.c',
  'syntax/scan.c',
  'syntax/signal-text.c',
  'model/store.c',
  'schema/table.c',
  'syntax/value.c',
  'diagnostics/warnings.c',
  'syntax/words.c',
  'syntax/write.c',
  built_in_recipes,
  include_directories: root_include,
  dependencies: recipe_dependencies,
  pic: true,
)

recipe_dep = declare_dependency(
  link_with: recipe_library,
  include_directories: root_include,
  dependencies: recipe_dependencies,
)
