exhibit_libraries = [brush_dep, input_dep, render_dep, seal_dep, basin_dep, wells_dep, painter_dep]
exhibit_dep = declare_dependency(
  link_with: static_library('exhibit', 'agenda.c', 'engine.c', 'host.c', 'marbling.c', dependencies: exhibit_libraries),
  dependencies: exhibit_libraries,
)
