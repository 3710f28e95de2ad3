inputs_dep = declare_dependency(
  link_with: static_library(
    'inputs',
    'debanding.c',
    'input-snapshot.c',
    'inputs.c',
    'lighting.c',
    'loader.c',
    'mipmaps.c',
    'picture.c',
    'seams.c',
    'stored-picture.c',
    c_args: noise_args,
    dependencies: recipe_dep,
    pic: true,
  ),
  dependencies: recipe_dep,
)
