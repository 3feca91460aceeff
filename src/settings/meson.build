config_dir = get_option('prefix') / get_option('sysconfdir') / 'moyun'
settings_dep = declare_dependency(
  link_with: static_library(
    'settings',
    'file.c',
    'table.c',
    'value.c',
    c_args: '-DMOYUN_CONFIG_PATH="@0@"'.format(config_dir / 'moyun.conf'),
    dependencies: [util_dep, dependency('inih')],
  ),
  dependencies: util_dep,
)

settings_pages_exe = executable('settings-pages', 'pages.c', dependencies: settings_dep, build_by_default: false)
