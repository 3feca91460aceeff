options_dep = declare_dependency(
  link_with: static_library('options', 'options.c', dependencies: settings_dep),
  dependencies: settings_dep,
)
