libm = cc.find_library('m')
util_dep = declare_dependency(
  link_with: static_library('util', 'alloc.c', 'job.c', 'lines.c', 'log.c', 'problem.c', 'text.c', include_directories: src_inc),
  include_directories: src_inc,
  dependencies: [libm, dependency('threads')],
)
