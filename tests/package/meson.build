# The packages are built with Debian's own flags, so a sanitized build would only repeat this.
if get_option('b_sanitize') == 'none'
  test(
    'packages',
    python_with_pil,
    args: ['-B', files('test_packages.py')],
    env: {'MOYUN_PACKAGES': meson.project_build_root() / 'packages'},
    suite: 'package',
    timeout: 900,
    priority: 1,
  )
endif

test(
  'installed files',
  python_with_pil,
  args: ['-B', files('test_installed.py')],
  env: {'MOYUN': moyun_exe.full_path(), 'MOYUN_BUILD': meson.project_build_root()},
  depends: moyun_exe,
  suite: 'package',
  timeout: 300,
)
