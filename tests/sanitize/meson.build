keep_loaded = shared_module(
  'keep-loaded',
  'keep_loaded.c',
  c_args: '-fno-sanitize=all',
  link_args: '-fno-sanitize=all',
)

# The usual exit code, 1, would pass for a refusal that a test expects. LeakSanitizer guesses the
# bounds of a driver's thread-local storage, and crashes when it guesses wrong.
add_test_setup(
  'sanitized',
  is_default: true,
  exclude_suites: 'as_hardware', # the same C again, with other shaders
  env: test_env + {
    'LD_PRELOAD': keep_loaded.full_path(),
    'ASAN_OPTIONS': 'verify_asan_link_order=0:intercept_tls_get_addr=0:exitcode=86',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1:exitcode=86',
  },
)

test(
  'our own leaks are caught',
  find_program('sh'),
  args: ['-c', '"$0"; test $? = 86', executable('leak', 'leak.c', dependencies: gpu_dep)],
  depends: keep_loaded,
  suite: 'sanitize',
)
