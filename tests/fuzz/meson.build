# tests/fuzz/run links these with libFuzzer. Any other build only compiles them.
harnesses = {
  'calibration': [store_dep, declare_dependency(sources: files('../../src/daemon/calibration_file.c'))],
  'config': [settings_dep],
  'drawing': [util_dep, import_deps, declare_dependency(sources: files('../../src/import/expansion.c', '../../src/import/omissions.c'))],
  'request': [daemon_dep],
  'sheet': [store_dep],
  'strokes': [input_dep],
}
has_fuzzer = get_option('c_args').contains('-fsanitize=fuzzer-no-link')
foreach name, needs : harnesses
  build_target(
    'fuzz_' + name,
    'fuzz_@0@.c'.format(name),
    'fuzz.c',
    target_type: has_fuzzer ? 'executable' : 'static_library',
    link_args: '-fsanitize=fuzzer',
    dependencies: needs,
  )
endforeach
