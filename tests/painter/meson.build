foreach name : ['attract', 'brush', 'subjects']
  program = executable(
    'test_' + name,
    'test_@0@.c'.format(name),
    link_with: unit_support,
    dependencies: [cmocka, painter_dep],
  )
  test(name, program, suite: 'unit', timeout: 120)
endforeach
