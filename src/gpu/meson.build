gpu_libraries = [dependency('egl'), dependency('glesv2'), util_dep]
gpu_dep = declare_dependency(
  link_with: static_library(
    'gpu',
    files('block.c', 'buffer.c', 'canvas.c', 'context.c', 'program.c', 'texture.c', 'tile_set.c'),
    shader_sources,
    dependencies: gpu_libraries,
  ),
  dependencies: gpu_libraries,
)
