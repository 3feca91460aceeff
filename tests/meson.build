cmocka = dependency('cmocka')
# The one that runs meson, which has Debian's modules whatever else is on the PATH.
python_with_pil = import('python').find_installation()

# Tests run side by side on tiny sheets, where llvmpipe's own threads only get in each other's way.
test_env = {'LP_NUM_THREADS': '0'}

subdir('unit')
subdir('painter')
subdir('daemon')
subdir('osc')
subdir('cli')
subdir('import')
subdir('gpu')
subdir('bench')
subdir('exhibit')
subdir('air')
subdir('basin')
subdir('fuzz')
subdir('preview')
subdir('package')
subdir('soak')
subdir('vm')
if get_option('b_sanitize').contains('address')
  subdir('sanitize')
else
  add_test_setup('plain', is_default: true, env: test_env)
endif
