unit_support = static_library('unit-support', 'support.c', dependencies: [cmocka, settings_dep])
instant_jobs_dep = declare_dependency(sources: 'instant_jobs.c', link_args: '-Wl,--wrap=job_start')

foreach name, sources : {'framing': framing_source, 'settings': [], 'sheet': [], 'store': [], 'strokes': [], 'text': []}
  program = executable(
    'test_' + name,
    'test_@0@.c'.format(name),
    sources,
    link_with: unit_support,
    dependencies: [cmocka, input_dep, store_dep, dependency('libpng')],
  )
  test(name, program, suite: 'unit', timeout: 120)
endforeach

# A failure here is mended by `ninja update-settings-docs`.
foreach page : settings_pages
  test(page['name'] + ' is current', find_program('diff'), args: ['-u', page['committed'], page['fresh']], suite: 'unit')
endforeach
