foreach name : ['mode', 'pacing', 'sieve', 'touch']
  program = executable(
    'test_' + name,
    'test_@0@.c'.format(name),
    include_directories: '../unit',
    dependencies: [cmocka, daemon_dep],
  )
  test(name, program, suite: 'unit')
endforeach

# Hidden, so that the fakes serve our own code and Mesa keeps the real libraries.
fake_machine = static_library(
  'fake-machine',
  'fake_drm.c',
  'fake_gbm.c',
  'fake_system.c',
  'stage.c',
  c_args: ['-Wno-unused-parameter', '-Wno-ignored-qualifiers'],
  gnu_symbol_visibility: 'hidden',
  include_directories: '../unit',
  dependencies: [cmocka, daemon_dep.partial_dependency(compile_args: true, includes: true)],
)
foreach name, link_args : {'faults': [], 'mirror': [], 'show': ['-Wl,--wrap=easel_advance']}
  program = executable(
    'test_' + name,
    'test_@0@.c'.format(name),
    include_directories: '../unit',
    link_args: link_args,
    link_whole: fake_machine,
    link_with: unit_support,
    dependencies: [cmocka, daemon_dep],
  )
  test(name, program, suite: 'gpu', timeout: 600)
endforeach
