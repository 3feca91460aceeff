sim_dep = declare_dependency(
  link_with: static_library(
    'sim',
    'copier.c',
    'fading.c',
    'field.c',
    'lattice.c',
    'model.c',
    'paper.c',
    'paper_kind.c',
    'plots.c',
    'seals.c',
    'sheet.c',
    'touch.c',
    'wet_tiles.c',
    dependencies: [gpu_dep, store_dep],
  ),
  dependencies: [gpu_dep, store_dep],
)
