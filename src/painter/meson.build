painter_libraries = [brush_dep, input_dep]
painter_dep = declare_dependency(
  link_with: static_library(
    'painter',
    'bamboo.c',
    'foliage.c',
    'hand.c',
    'painter.c',
    dependencies: painter_libraries,
  ),
  dependencies: painter_libraries,
)
