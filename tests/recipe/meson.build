# A locale with a decimal comma, so that the system need not have one.
comma_locale = custom_target(
  output: 'de_DE',
  command: ['localedef', '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'],
)

foreach name : [
  'dials',
  'groups',
  'layers',
  'parse',
  'presets',
  'promises',
  'relevance',
  'resolve',
  'table',
  'warnings',
]
  test(
    name,
    executable(name + '_test', name + '_test.c', dependencies: [inputs_dep, export_dep]),
    env: {
      'G_TEST_SRCDIR': meson.current_source_dir(),
      'LOCPATH': meson.current_build_dir(),
      'XDG_CONFIG_HOME': meson.current_build_dir(),
      # Filling each allocation with junk would make its thousands of plans five times as slow.
    } + (name == 'relevance' ? {'MALLOC_PERTURB_': '0'} : {}),
    depends: comma_locale,
    suite: 'recipe',
    timeout: 600,
  )
endforeach

executable('print_table', 'print_table.c', dependencies: recipe_dep)

# Needs clang: see scripts/fuzz.
executable(
  'fuzz',
  'fuzz.c',
  dependencies: [inputs_dep, export_dep],
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
