# Neither flag changes a value. They let the compiler vectorize the shading.
scene_args = ['-fno-math-errno', '-fno-trapping-math']
# Clones are chosen by the loader, before a sanitizer has started.
if (is_x86 and get_option('avx') and host_machine.system() == 'linux'
    and get_option('b_sanitize') == 'none')
  scene_args += '-DTN_CLONES'
endif

# The half that needs no GTK, which the tests and the benchmark link as it is.
preview_needs = [request_dep, recipe_dep, export_dep, glib_dep, libm_dep]
preview_dep = declare_dependency(
  link_with: static_library(
    'preview',
    'easel.c',
    'errand.c',
    'offer.c',
    'picture.c',
    'plans.c',
    'preview.c',
    'renderer.c',
    'scene/cloud.c',
    'scene/flat.c',
    'scene/material.c',
    'scene/relief.c',
    'scene/scene.c',
    'scene/screenful.c',
    'scene/shading.c',
    'scene/solids.c',
    'scene/vapor.c',
    'shot.c',
    'subject.c',
    'thumbnail-queue.c',
    c_args: scene_args,
    include_directories: root_include,
    dependencies: preview_needs,
    pic: true,
  ),
  include_directories: root_include,
  dependencies: preview_needs,
)

preview_widget_sources = files(
  'lamp.c',
  'player.c',
  'screen.c',
  'seeds.c',
  'thumbnails.c',
  'viewer.c',
)
