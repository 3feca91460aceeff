embed = find_program('embed.py')
glslang = find_program('glslangValidator')

shader_sources = []
foreach shader : [
  'blank.comp',
  'census.comp',
  'debug.comp',
  'pour.comp',
  'present.frag',
  'present.vert',
  'shade.comp',
  'stain.comp',
  'step.comp',
]
  shader_sources += custom_target(
    input: shader,
    output: shader + '.c',
    depfile: shader + '.d',
    command: [embed, glslang, '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  )
endforeach
