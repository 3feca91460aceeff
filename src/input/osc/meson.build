osc_libraries = [dependency('liblo'), util_dep]
osc_dep = declare_dependency(
  link_with: static_library('osc', files('endpoint.c', 'packet.c', 'tuio.c', 'tuio_tracker.c'), dependencies: osc_libraries),
  dependencies: osc_libraries,
)
