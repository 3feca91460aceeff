test(
  'guest',
  python_with_pil,
  args: ['-B', files('run.py'), meson.project_build_root(), '--recordings=' + get_option('recordings')],
  depends: moyun_exe,
  suite: 'vm',
  is_parallel: false,
  timeout: 1800,
)
