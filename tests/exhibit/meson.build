table_dep = declare_dependency(
  link_with: static_library('table', 'table.c', dependencies: gpu_support_dep),
  dependencies: gpu_support_dep,
)
executable('visit', 'visit.c', dependencies: table_dep)

test('wells', executable('test_wells', 'test_wells.c', dependencies: gpu_support_dep), suite: 'unit')
test('host', executable('test_host', 'test_host.c', dependencies: [table_dep, spy_dep, instant_jobs_dep]), suite: 'gpu', timeout: 600)
