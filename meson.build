project(
  'moyun',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DEGL_NO_X11',
  '-DMOYUN_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wmissing-prototypes', '-Wstrict-prototypes', '-Wformat=2', '-Wvla'),
  cc.get_supported_arguments('-fno-math-errno', '-ftree-vectorize'),
  language: 'c',
)

subdir('shaders')
subdir('src')
subdir('config')
subdir('systemd')
subdir('docs')
subdir('packaging')
if get_option('tests')
  subdir('tests')
endif
