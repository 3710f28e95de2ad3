# windows-gimp3/build compiles these for Windows. This lets clang-tidy read them.
foreach host : hosts
  if host['name'] == 'gimp3'
    static_library(
      'windows-gimp3',
      'windows-gimp3/batch.c',
      'windows-gimp3/metadata.c',
      'windows-gimp3/probe.c',
      include_directories: root_include,
      dependencies: host['gimp_dep'],
      build_by_default: false,
    )
  endif
endforeach
