foreach script, groups : {'bench': ['Bench'], 'doctor': ['Doctor'], 'seal': ['Seal'], 'config': ['Dispatch', 'Config'], 'render': ['Picture', 'Video', 'Faults', 'Terminal']}
  foreach group : groups
    test(
      '@0@ @1@'.format(script, group.to_lower()),
      python_with_pil,
      args: ['-B', files('test_@0@.py'.format(script)), group],
      env: {'MOYUN': moyun_exe.full_path()},
      depends: moyun_exe,
      suite: 'cli',
      timeout: 300,
    )
  endforeach
endforeach
