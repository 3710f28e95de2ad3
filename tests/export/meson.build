# ThreadSanitizer cannot see GLib's locks. A threaded test that adds this dependency shows them.
tsan_locks_dep = declare_dependency()
if get_option('b_sanitize') == 'thread'
  tsan_locks_dep = declare_dependency(
    sources: files('tsan_locks.c'),
    link_args: '-Wl,--wrap=g_mutex_lock,--wrap=g_mutex_unlock,--wrap=g_cond_wait',
  )
endif

executable('race', 'race.c', dependencies: [glib_dep, tsan_locks_dep])
executable('export_pattern', 'export_pattern.c', dependencies: export_dep)

test(
  'parallel',
  executable('parallel_test', 'parallel_test.c', dependencies: [export_dep, png_dep, tsan_locks_dep]),
  protocol: 'tap',
  timeout: 600,
)
