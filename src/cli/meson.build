options_dep = declare_dependency(
  link_with: static_library('options', 'options.c', dependencies: settings_dep),
  dependencies: settings_dep,
)

framing_source = files('framing.c')
moyun_exe = executable(
  'moyun',
  'bench.c',
  'bench_report.c',
  'calibrate.c',
  'config.c',
  'ctl.c',
  'ctl_status.c',
  'doctor.c',
  'doctor_board.c',
  'doctor_graphics.c',
  'doctor_input.c',
  'doctor_remote.c',
  'interrupt.c',
  'main.c',
  'progress.c',
  'render.c',
  'run.c',
  'studio.c',
  'vetting.c',
  framing_source,
  c_args: '-DMOYUN_EXAMPLES="@0@"'.format(get_option('prefix') / get_option('datadir') / 'moyun/examples'),
  dependencies: [options_dep, input_dep, store_dep, gpu_dep, bench_dep, daemon_dep, dependency('json-c')],
  install: true,
)
