# The built-in targets become strings in a header. The first is the default.
built_in_targets = []
foreach name : ['maps', 'gltf', 'unreal', 'unity', 'godot', 'terrain3d']
  text = import('fs').read(name + '.target').replace('"', '\\"').replace('\n', '\\n')
  built_in_targets += '{"@0@", "@1@"}'.format(name, text)
endforeach

configure_file(
  output: 'built-in-targets.h',
  configuration: {'TN_BUILT_IN_TARGETS': ', '.join(built_in_targets)},
)
