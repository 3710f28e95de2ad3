# The table of sources. To add one, write NAME.c, which defines `const TnSource tn_source_NAME` as
# ../source.h describes it, and add its row at the end. waves.c is the shortest with a lattice.
# A row's number is its TnType, and scripts pass those numbers, so the order never changes.
source_names = [
  'worley',
  'perlin',
  'billow',
  'ridged',
  'perlin-worley',
  'curl',
  'none',
  'tiles',
  'scatter',
  'waves',
  'weave',
  'isotropic',
  'eroded',
  'input',
]

source_files = files('common.c', 'table.c')
source_symbols = []
foreach name : source_names
  source_files += files(name + '.c')
  source_symbols += 'tn_source_' + name.underscorify()
endforeach

configure_file(
  output: 'list.h',
  configuration: {
    'TN_SOURCE_NAMES': ', '.join(source_symbols),
    'TN_SOURCE_ADDRESSES': '&' + ', &'.join(source_symbols),
  },
)
