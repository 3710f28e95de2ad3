foreach name : ['parse', 'presets', 'promises', 'relevance', 'resolve', 'table']
  test(
    name,
    executable(name + '_test', name + '_test.c', dependencies: [recipe_dep, bake_dep]),
    env: {'G_TEST_SRCDIR': meson.current_source_dir()},
    suite: 'recipe',
    timeout: 300,
  )
endforeach

executable('print_table', 'print_table.c', dependencies: recipe_dep)

# Needs clang: see scripts/fuzz.
executable(
  'fuzz',
  'fuzz.c',
  dependencies: [recipe_dep, bake_dep],
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
