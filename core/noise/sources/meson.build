# Each row of list.h names a file.
source_files = files('common.c', 'table.c')
foreach line : import('fs').read('list.h').split('\n')
  if line.strip().startswith('SOURCE(')
    source_files += files(line.split(', ')[1].split(')')[0].replace('_', '-') + '.c')
  endif
endforeach
