test('inputs', executable('inputs_test', 'inputs_test.c', dependencies: inputs_dep), timeout: 120)
