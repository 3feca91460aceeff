foreach name : ['mode', 'pacing', 'touch']
  program = executable(
    'test_' + name,
    'test_@0@.c'.format(name),
    include_directories: '../unit',
    dependencies: [cmocka, daemon_dep],
  )
  test(name, program, suite: 'unit')
endforeach
