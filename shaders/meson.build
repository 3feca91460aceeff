embed = find_program('embed.py')
glslang = find_program('glslangValidator')

embed_shader = generator(
  embed,
  output: '@PLAINNAME@.c',
  depfile: '@PLAINNAME@.d',
  arguments: [glslang.full_path(), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
)

shader_sources = embed_shader.process(
  'blank.comp',
  'census.comp',
  'copy_in.comp',
  'copy_out.comp',
  'debug.comp',
  'fade.comp',
  'pour.comp',
  'present.frag',
  'present.vert',
  'seal.comp',
  'shade.comp',
  'sprite.frag',
  'sprite.vert',
  'stain.comp',
  'step.comp',
)
