plugin_sources = files(
  'document/added-layers.c',
  'document/checks.c',
  'document/duplicates.c',
  'document/image-inputs.c',
  'document/image-layers.c',
  'document/input-links.c',
  'document/item-pixels.c',
  'document/material-group.c',
  'document/owner.c',
  'document/paint-channels.c',
  'document/parasites.c',
  'document/render-record.c',
  'document/saved-pictures.c',
  'document/slices.c',
  'edits/audit.c',
  'edits/compare.c',
  'edits/kept-work.c',
  'edits/pixel-edits.c',
  'edits/scale-replay.c',
  'edits/turn-vote.c',
  'export/export-material.c',
  'export/export-volume.c',
  'export/group-export.c',
  'export/map-overlay.c',
  'export/overlay-sampling.c',
  'export/slice-sources.c',
  'host/process.c',
  'host/progress.c',
  'pixels/colors.c',
  'pixels/composite.c',
  'pixels/float-buffer.c',
  'pixels/orientation.c',
  'pixels/scratch-image.c',
  'pixels/storage.c',
  'pixels/tile-hashes.c',
  'pixels/tile-transfer.c',
  'procedures/atlas-procedure.c',
  'procedures/call-context.c',
  'procedures/export-procedures.c',
  'procedures/input-picker.c',
  'procedures/input-previews.c',
  'procedures/last-exports.c',
  'procedures/last-values.c',
  'procedures/noise-procedures.c',
  'procedures/procedure-table.c',
  'render/oriented-render.c',
  'render/paint-targets.c',
  'render/render-drawable.c',
  'render/render-material.c',
  'render/render-stack.c',
  'render/split-atlas.c',
  'render/transaction.c',
)

if host_machine.system() == 'windows'
  plugin_sources += import('windows').compile_resources(
    'host/windows/tilenoise.rc',
    depend_files: 'host/windows/tilenoise.manifest',
  )
endif

# Every GIMP wants the program under one name, so each is built in its own folder.
foreach host : hosts
  plugin_options = {
    'dependencies': [ui_deps[host['name']], request_dep, host['gimp_dep'], gegl_dep],
    'win_subsystem': 'windows',
    'install': true,
    'install_dir': host['plugin_dir'],
  }
  subdir('host' / host['name'])
endforeach
