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
    files('device.c', 'gauge.c', 'node.c', 'placement.c', 'seat.c'),
    dependencies: device_libraries,
  ),
  dependencies: device_libraries,
)
