import_python = find_program('python3')
foreach name : ['files', 'lines', 'real', 'refusals', 'washes']
  test(
    'import-' + name,
    import_python,
    args: ['-B', '-m', 'unittest', '-v', 'test_' + name],
    workdir: meson.current_source_dir(),
    env: {
      'MOYUN_IMPORT': moyun_import.full_path(),
      'MOYUN_DRAWINGS': get_option('drawings'),
      'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'cairo.supp'),
    },
    depends: moyun_import,
    suite: 'import',
    timeout: 300,
  )
endforeach
