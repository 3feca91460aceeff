counted = []
foreach function : ['alloc_resize', 'alloc_zeroed', 'free', 'glCreateProgram', 'glDeleteProgram', 'glDeleteSync', 'glFenceSync']
  counted += '-Wl,--wrap=' + function
endforeach
foreach kind : ['Buffers', 'Framebuffers', 'Textures']
  counted += ['-Wl,--wrap=glGen' + kind, '-Wl,--wrap=glDelete' + kind]
endforeach
ledger_dep = declare_dependency(sources: 'ledger.c', link_args: counted)

executable('costs', 'costs.c', dependencies: [ledger_dep, daemon_dep])
soak = executable('soak', 'soak.c', dependencies: [ledger_dep, stage_dep])
test('a short soak', soak, args: '10000', suite: 'gpu', timeout: 600)
test('heap', executable('test_heap', 'test_heap.c', dependencies: [ledger_dep, stage_dep]), suite: 'gpu', timeout: 600)
