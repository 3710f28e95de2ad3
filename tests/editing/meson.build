test('edits', executable('edits_test', 'edits_test.c', dependencies: editing_dep),
     suite: 'editing', timeout: 120)
