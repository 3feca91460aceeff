cmocka = dependency('cmocka')
subdir('unit')
subdir('gpu')
subdir('vm')
