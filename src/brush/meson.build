brush_dep = declare_dependency(
  link_with: static_library('brush', 'path.c', 'stroke.c', dependencies: util_dep),
  dependencies: util_dep,
)
