tsan_glib_dep = declare_dependency()
if get_option('b_sanitize') == 'thread'
  tsan_glib_dep = declare_dependency(
    sources: files('tsan_glib.c'),
    link_args: [
      '-Wl,--wrap=g_cond_wait_until,--wrap=g_once_impl,--wrap=g_atomic_rc_box_release_full',
      '-Wl,--wrap=g_task_run_in_thread,--wrap=g_task_return_boolean',
      '-Wl,--wrap=g_task_propagate_boolean',
    ],
    dependencies: tsan_locks_dep,
  )
endif

foreach name, sources : {'scene': [], 'render_result': ['requests.c'], 'threads': ['requests.c']}
  test(
    name,
    executable(name + '_test', name + '_test.c', sources,
               dependencies: [preview_dep, tsan_glib_dep]),
    protocol: 'tap',
    suite: 'preview',
    timeout: 600,
  )
endforeach

executable('preview-bench', 'preview_bench.c', dependencies: preview_dep)
