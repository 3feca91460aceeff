osc_wire = static_library('osc-wire', 'wire.c', include_directories: '../unit', dependencies: [cmocka, osc_dep])

tuio_test = executable(
  'test_tuio',
  'test_tuio.c',
  include_directories: '../unit',
  link_with: [osc_wire, unit_support],
  dependencies: [cmocka, osc_dep],
)
test('tuio', tuio_test, suite: 'unit')

remote_test = executable(
  'test_remote',
  'test_remote.c',
  link_with: osc_wire,
  link_args: ['-Wl,--wrap=easel_rebuild', '-Wl,--wrap=easel_retune', '-Wl,--wrap=datagram_receive'],
  dependencies: [stage_dep, instant_jobs_dep],
)
test('remote', remote_test, suite: 'gpu', timeout: 600)
