compare = executable(
  'compare',
  'compare.c',
  'yardsticks.c',
  embed_shader.process('baseline_flow.comp', 'baseline_ink.comp', 'copy.comp'),
  dependencies: bench_dep,
)
test('the comparison runs', compare, args: '128x72', suite: 'gpu', timeout: 120)

spied = []
foreach function : [
  'alloc_resize',
  'alloc_zeroed',
  'glDispatchCompute',
  'glDrawArrays',
  'glTexStorage2D',
  'glUseProgram',
  'gpu_program_compute',
  'gpu_program_draw',
  'tile_set_run',
]
  spied += '-Wl,--wrap=' + function
endforeach
spy_dep = declare_dependency(sources: 'spy.c', link_args: spied, dependencies: bench_dep)

executable('workload', 'workload.c', dependencies: [spy_dep, as_hardware_dep])
test('cost', executable('test_cost', 'test_cost.c', dependencies: [spy_dep, gpu_support_dep]), suite: 'gpu', timeout: 300)
