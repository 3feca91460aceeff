input_dep = declare_dependency(
  link_with: static_library(
    'input',
    'contact.c',
    'score.c',
    'stroke_format.c',
    'stroke_reader.c',
    'stroke_writer.c',
    'voices.c',
    dependencies: settings_dep,
  ),
  dependencies: settings_dep,
)
