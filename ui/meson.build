# The dialog's state needs no GTK, so it is built once for both GIMPs.
ui_logic_dep = declare_dependency(
  link_with: static_library(
    'tilenoise-ui-logic',
    'layers/edits.c',
    'model.c',
    include_directories: root_include,
    dependencies: [request_dep, editing_dep, glib_dep, libm_dep],
    pic: true,
  ),
  include_directories: root_include,
  dependencies: [request_dep, editing_dep, glib_dep, libm_dep],
)

ui_widget_sources = files(
  'destination/actions.c',
  'destination/advice.c',
  'destination/destination.c',
  'destination/script.c',
  'destination/status.c',
  'dialog.c',
  'dials/color-strips.c',
  'dials/dial-list.c',
  'dials/dials-page.c',
  'dials/link-editor.c',
  'export/atlas-dialog.c',
  'export/form.c',
  'export/material-dialog.c',
  'export/volume-dialog.c',
  'layers/add-buttons.c',
  'layers/layer-chooser.c',
  'layers/layer-list.c',
  'layers/layer-panel.c',
  'layers/material-page.c',
  'layers/input-menus.c',
  'pictures/painting-bar.c',
  'pictures/picture-chooser.c',
  'pictures/picture-commands.c',
  'pictures/seamless-progress.c',
  'presets/preset-browser.c',
  'presets/preset-inputs.c',
  'presets/preset-page.c',
  'presets/preset-picker.c',
  'preview/light-gizmo.c',
  'preview/player.c',
  'preview/preview-area.c',
  'preview/seed-strip.c',
  'preview/shape-gizmo.c',
  'preview/thumbnails.c',
  'preview/viewer.c',
  'questions.c',
  'recovery.c',
  'settings/curve-editor.c',
  'settings/gimp-gradients.c',
  'settings/gradient-editor.c',
  'settings/handle-editor.c',
  'settings/number-field.c',
  'settings/pack-editor.c',
  'settings/pages.c',
  'settings/scalar-editors.c',
  'settings/setting-row.c',
  'settings/signal-editor.c',
  'settings/span-editor.c',
  'settings/tint-editor.c',
  'widgets.c',
)

# The same dialogs for each GIMP, over its own file in host/.
ui_deps = {}
foreach host : hosts
  library = static_library(
    'tilenoise-ui-' + host['name'],
    ui_widget_sources,
    'host' / host['name'] + '-widgets.c',
    dependencies: [ui_logic_dep, preview_dep, host['gimp_dep']],
    pic: true,
  )
  ui_deps += {
    host['name']: declare_dependency(link_with: library,
                                     dependencies: [ui_logic_dep, preview_dep, host['gimp_dep']]),
  }
endforeach
ui_dep = ui_deps[hosts[0]['name']]
