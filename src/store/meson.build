store_dep = declare_dependency(
  link_with: static_library(
    'store',
    'folder.c',
    'png_file.c',
    'staged_file.c',
    'y4m.c',
    dependencies: [util_dep, dependency('libpng')],
  ),
  dependencies: util_dep,
)
