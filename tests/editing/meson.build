test('edits', executable('edits_test', 'edits_test.c', dependencies: editing_dep),
     suite: 'editing', timeout: 120)
test('picture-layers',
     executable('pictures_test', 'pictures_test.c',
                dependencies: [editing_dep, inputs_dep, parallel_dep]),
     env: {'XDG_CONFIG_HOME': meson.current_build_dir()},
     suite: 'editing', timeout: 120)
