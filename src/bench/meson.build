bench_dep = declare_dependency(
  link_with: static_library('bench', 'fit.c', 'measure.c', 'scene.c', dependencies: [exhibit_dep, painter_dep]),
  dependencies: [exhibit_dep, painter_dep],
)
