daemon_libraries = [dependency('libsystemd'), device_dep, display_dep, exhibit_dep, input_dep, store_dep, bench_dep, osc_dep, painter_dep, dependency('json-c')]
daemon_dep = declare_dependency(
  link_with: static_library(
    'daemon',
    files('cues.c', 'cursor.c', 'daemon.c', 'easel.c', 'histogram.c', 'outlet.c', 'pacer.c', 'show.c', 'timing.c'),
    files('control.c', 'control_client.c', 'message.c', 'report.c', 'request.c', 'score_loader.c', 'steward.c'),
    files('courier.c', 'errand.c', 'gpu_test.c', 'player.c', 'saver.c', 'snapshot.c', 'tailor.c'),
    files('calibration_file.c', 'calibrator.c', 'frame.c', 'intake.c', 'port.c', 'show_control.c', 'slate.c', 'targets.c'),
    files('commission.c', 'dials.c', 'herald.c', 'orders.c', 'puppets.c', 'remote.c'),
    dependencies: daemon_libraries,
  ),
  dependencies: daemon_libraries,
)
