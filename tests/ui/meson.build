foreach name : ['stops', 'painted_mask']
  test(name, executable(name + '_test', name + '_test.c', dependencies: [editing_dep, parallel_dep]),
       suite: 'ui', timeout: 120)
endforeach

if get_option('gimp')
  foreach host : hosts
    shared_module('probe-' + host['name'], 'probe.c', name_prefix: '',
                  dependencies: host['gtk_dep'])
  endforeach
endif
