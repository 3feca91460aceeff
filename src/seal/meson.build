seal_libraries = [
  sim_dep,
  dependency('libpng'),
  dependency('fontconfig', include_type: 'system'),
  dependency('freetype2', include_type: 'system'),
]
seal_dep = declare_dependency(
  link_with: static_library('seal', 'carving.c', 'lettering.c', dependencies: seal_libraries),
  dependencies: seal_libraries,
)
