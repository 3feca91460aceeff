gpu_support_dep = declare_dependency(
  link_with: [static_library('gpu-support', 'cells.c', 'desk.c', dependencies: [cmocka, exhibit_dep]), unit_support],
  dependencies: [cmocka, exhibit_dep],
)
as_hardware_dep = declare_dependency(sources: 'as_hardware.c', link_args: '-Wl,--wrap=gpu_is_software')
late_fences_dep = declare_dependency(sources: 'late_fences.c', link_args: '-Wl,--wrap=glClientWaitSync')

foreach name : ['engine', 'flow', 'front', 'look']
  source = 'test_@0@.c'.format(name)
  test(name, executable('test_' + name, source, dependencies: gpu_support_dep), suite: 'gpu', timeout: 600)
  program = executable('test_@0@_as_hardware'.format(name), source, dependencies: [gpu_support_dep, as_hardware_dep, late_fences_dep])
  test(name + ' as on hardware', program, suite: ['gpu', 'as_hardware'], timeout: 600)
endforeach
