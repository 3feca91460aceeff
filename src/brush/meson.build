brush_dep = declare_dependency(
  link_with: static_library('brush', 'brushes.c', 'path.c', 'stroke.c', dependencies: util_dep),
  dependencies: util_dep,
)
