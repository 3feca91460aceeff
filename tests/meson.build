cmocka = dependency('cmocka')
# The one that runs meson, which has Debian's modules whatever else is on the PATH.
python_with_pil = import('python').find_installation()

subdir('unit')
subdir('painter')
subdir('daemon')
subdir('cli')
subdir('import')
subdir('gpu')
subdir('air')
subdir('bench')
subdir('fuzz')
subdir('preview')
subdir('package')
subdir('vm')
if get_option('b_sanitize').contains('address')
  subdir('sanitize')
endif
