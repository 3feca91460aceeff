air_dep = declare_dependency(
  link_with: static_library(
    'air',
    files('air.c', 'runs.c', 'sightings.c', 'stir.c', 'wind.c'),
    embed_shader.process(
      '../../shaders/air_run.comp',
      '../../shaders/air_steer.comp',
      '../../shaders/air_wind.comp',
      '../../shaders/air_present.vert',
    ),
    dependencies: [input_dep, sim_dep],
  ),
  dependencies: [input_dep, sim_dep],
)
