store_libraries = [util_dep, dependency('libzstd'), dependency('threads')]
store_dep = declare_dependency(
  link_with: static_library(
    'store',
    'album.c',
    'allowance.c',
    'archive.c',
    'catalogue.c',
    'folder.c',
    'frames.c',
    'packed_patch.c',
    'png_file.c',
    'sheet_copy.c',
    'sheet_file.c',
    'staged_file.c',
    'y4m.c',
    dependencies: [store_libraries, dependency('libpng')],
  ),
  dependencies: store_libraries,
)
