# Neither flag changes a value. They let the compiler vectorize the shading.
scene_args = ['-fno-math-errno', '-fno-trapping-math']
# Clones are chosen by the loader, before a sanitizer has started.
if (is_x86 and get_option('avx') and host_machine.system() == 'linux'
    and get_option('b_sanitize') == 'none')
  scene_args += '-DTN_CLONES'
endif

preview_needs = [inputs_dep, recipe_dep, parallel_dep, glib_dep, libm_dep]
preview_dep = declare_dependency(
  link_with: static_library(
    'preview',
    'debounce.c',
    'preview-plans.c',
    'preview.c',
    'render-request.c',
    'render-result.c',
    'renderer.c',
    'resolved-view.c',
    'scene/cloud.c',
    'scene/flat.c',
    'scene/framebuffer.c',
    'scene/lighting.c',
    'scene/relief.c',
    'scene/scene.c',
    'scene/solids.c',
    'scene/textures.c',
    'scene/voxel-grid.c',
    'thumbnail-queue.c',
    'view-list.c',
    'viewport-shader.c',
    c_args: scene_args,
    include_directories: root_include,
    dependencies: preview_needs,
    pic: true,
  ),
  include_directories: root_include,
  dependencies: preview_needs,
)
