built_in_recipes = custom_target(
  output: 'built-in.c',
  depfile: 'built-in.d',
  command: [find_program('presets/embed.py'), '@OUTPUT@', '@DEPFILE@'],
)

setting_ids = custom_target(
  input: 'schema/table.c',
  output: 'setting-ids.h',
  command: [find_program('schema/setting-ids.py'), '@INPUT@', '@OUTPUT@'],
)

recipe_dependencies = [surface_dep, glib_dep, cc.find_library('m', required: false)]

recipe_library = static_library(
  'tilenoise-recipe',
  'diagnostics/flatness.c',
  'diagnostics/idle-layers.c',
  'diagnostics/messages.c',
  'diagnostics/rounding.c',
  'diagnostics/warnings.c',
  'error.c',
  'model/access.c',
  'model/arrange.c',
  'model/dials.c',
  'model/groups.c',
  'model/layers.c',
  'model/links.c',
  'model/signal-choices.c',
  'model/store.c',
  'presets/preset-files.c',
  'presets/preset-pictures.c',
  'presets/presets.c',
  'resolve/applies.c',
  'resolve/fill.c',
  'resolve/material-maps.c',
  'resolve/resolve.c',
  'resolve/tint.c',
  'schema/relevance.c',
  'schema/table.c',
  'schema/tabs.c',
  'syntax/formula.c',
  'syntax/names.c',
  'syntax/pack.c',
  'syntax/pairs.c',
  'syntax/parse.c',
  'syntax/ramps.c',
  'syntax/scan.c',
  'syntax/signal-text.c',
  'syntax/value.c',
  'syntax/words.c',
  'syntax/write.c',
  setting_ids,
  built_in_recipes,
  include_directories: root_include,
  dependencies: recipe_dependencies,
  pic: true,
)

recipe_dep = declare_dependency(
  link_with: recipe_library,
  sources: setting_ids,
  include_directories: root_include,
  dependencies: recipe_dependencies,
)
