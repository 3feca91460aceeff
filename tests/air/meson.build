breeze_dep = declare_dependency(
  link_with: static_library('breeze', 'breeze.c', dependencies: [air_dep, gpu_support_dep]),
  dependencies: [air_dep, gpu_support_dep],
)

test('wind', executable('test_wind', 'test_wind.c', dependencies: breeze_dep), suite: 'gpu', timeout: 300)
test('blowing', executable('test_blowing', 'test_blowing.c', dependencies: breeze_dep), suite: 'gpu', timeout: 300)
late = executable('test_blowing_as_hardware', 'test_blowing.c', dependencies: [breeze_dep, as_hardware_dep, late_fences_dep])
test('blowing as on hardware', late, suite: ['gpu', 'as_hardware'], timeout: 300)

executable('air_workload', 'workload.c', dependencies: [breeze_dep, spy_dep, as_hardware_dep])
