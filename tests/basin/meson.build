tray_dep = declare_dependency(
  link_with: static_library('tray', 'faces.c', 'tray.c', dependencies: [basin_dep, painter_dep, render_dep]),
  dependencies: [basin_dep, painter_dep, render_dep],
)
executable('marble', 'marble.c', dependencies: tray_dep)

projection = executable(
  'projection',
  '../bench/projection.c',
  embed_shader.process('../bench/baseline_projection.comp'),
  dependencies: [tray_dep, bench_dep],
)
test('multigrid leaves less than Jacobi', projection, args: '128', suite: 'gpu', timeout: 120)

foreach name : ['water', 'film', 'basin']
  program = executable('test_' + name, 'test_@0@.c'.format(name), dependencies: [tray_dep, spy_dep, gpu_support_dep])
  test('the ' + name, program, suite: 'gpu', timeout: 600)
endforeach
executable('basin_workload', '../bench/basin_workload.c', dependencies: [tray_dep, spy_dep])
