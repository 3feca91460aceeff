table_dep = declare_dependency(
  link_with: static_library('table', 'table.c', dependencies: gpu_support_dep),
  dependencies: gpu_support_dep,
)
executable('visit', 'visit.c', dependencies: table_dep)
