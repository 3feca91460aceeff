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
stage_dep = declare_dependency(
  include_directories: ['.', '../unit'],
  link_whole: fake_machine,
  link_with: unit_support,
  dependencies: [cmocka, daemon_dep],
)
wrapped_by_test = {
  'control': [],
  'faults': [],
  'keeping': [],
  'mirror': [],
  'show': ['easel_advance'],
  'start': ['fading_init', 'fit_measure', 'glDispatchCompute', 'glDrawArrays', 'glLinkProgram'],
}
foreach name, wrapped : wrapped_by_test
  link_args = []
  foreach function : wrapped
    link_args += '-Wl,--wrap=' + function
  endforeach
  jobs = name == 'show' ? instant_jobs_dep : []
  program = executable('test_' + name, 'test_@0@.c'.format(name), link_args: link_args, dependencies: [stage_dep, jobs, dependency('libpng')])
  test(name, program, env: {'MOYUN': moyun_exe.full_path()}, depends: moyun_exe, suite: 'gpu', timeout: 600)
endforeach

test('album', executable('test_album', 'test_album.c', include_directories: '../unit', link_with: unit_support, dependencies: [cmocka, settings_dep, store_dep]), suite: 'unit')
test_courier = executable(
  'test_courier',
  'test_courier.c',
  'keep_well.c',
  link_args: '-Wl,--wrap=fstatvfs64,--wrap=board_show_code',
  dependencies: [stage_dep, instant_jobs_dep, dependency('libpng')],
)
test('courier', test_courier, suite: 'gpu', timeout: 600)
keep_visit = executable('keep_visit', 'keep_visit.c', 'keep_well.c', link_args: '-Wl,--wrap=courier_act', dependencies: stage_dep)
test('phone', find_program('python3'), args: ['-B', files('test_phone.py')], env: {'KEEP_VISIT': keep_visit.full_path()}, depends: keep_visit, suite: 'gpu', timeout: 600)
