basin_shaders = embed_shader.process(
  '../../shaders/basin_advect.comp',
  '../../shaders/basin_drift.comp',
  '../../shaders/basin_fold.comp',
  '../../shaders/basin_gather.comp',
  '../../shaders/basin_meter.comp',
  '../../shaders/basin_gold.comp',
  '../../shaders/basin_gold.frag',
  '../../shaders/basin_gold.vert',
  '../../shaders/basin_keep.comp',
  '../../shaders/basin_light.comp',
  '../../shaders/basin_print.comp',
  '../../shaders/basin_refine.comp',
  '../../shaders/basin_settle.comp',
  '../../shaders/basin_shade.comp',
  '../../shaders/basin_subtract.comp',
  '../../shaders/basin_view.comp',
)

basin_libraries = [input_dep, sim_dep]
basin_dep = declare_dependency(
  link_with: static_library(
    'basin',
    'basin.c',
    'drops.c',
    'film.c',
    'fingers.c',
    'meter.c',
    'gold.c',
    'pass.c',
    'print.c',
    'solver.c',
    'water.c',
    basin_shaders,
    dependencies: basin_libraries,
  ),
  dependencies: basin_libraries,
)
