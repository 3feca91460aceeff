render_dep = declare_dependency(
  link_with: static_library('render', 'output.c', 'picture.c', 'presenter.c', 'sprites.c', dependencies: sim_dep),
  dependencies: air_dep,
)
