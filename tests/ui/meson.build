if get_option('gimp')
  test('stops', executable('stops_test', 'stops_test.c', dependencies: editing_dep),
       suite: 'ui', timeout: 120)

  foreach host : hosts
    shared_module('probe-' + host['name'], 'probe.c', name_prefix: '',
                  dependencies: host['gtk_dep'])
  endforeach
endif
