device_libraries = [
  dependency('libinput'),
  dependency('libevdev'),
  dependency('libudev'),
  dependency('threads'),
  util_dep,
]
device_dep = declare_dependency(
  link_with: static_library(
    'device',
    files('calibration.c', 'device.c', 'gauge.c', 'haunts.c', 'keyboards.c', 'node.c', 'placement.c', 'seat.c', 'sieve.c'),
    dependencies: device_libraries,
  ),
  dependencies: device_libraries,
)
