parallel_dep = declare_dependency(
  link_with: static_library(
    'parallel',
    'chunks.c',
    'parallel-render.c',
    'stream.c',
    'thread-pool.c',
    dependencies: [glib_dep, surface_dep],
    pic: true,
  ),
  dependencies: [glib_dep, surface_dep],
)
