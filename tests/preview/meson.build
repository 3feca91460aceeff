test(
  'pointer',
  executable('test_pointer', 'test_pointer.c', pointer_source, dependencies: [cmocka, sdl2, util_dep]),
  suite: 'preview',
)

if moyun_preview_is_built
  test(
    'window',
    python_with_pil,
    args: ['-B', files('test_window.py')],
    env: {
      'MOYUN': moyun_exe.full_path(),
      'MOYUN_PREVIEW': moyun_preview.full_path(),
      'MOYUN_SCREENSHOTS': meson.current_build_dir(),
      'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'libraries.supp'),
    },
    depends: [moyun_exe, moyun_preview],
    suite: 'preview',
    timeout: 600,
  )
endif
