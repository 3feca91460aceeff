# These are committed, so that they can be read in the source and a cross build need not run anything.
settings_pages = []
copy_arguments = []
generated_paths = ['config/moyun.conf', 'docs/moyun.conf.5.scd', 'docs/settings.md']
foreach path : meson.can_run_host_binaries() ? generated_paths : []
  name = path.split('/')[1]
  page = {
    'name': name,
    'committed': meson.project_source_root() / path,
    'fresh': custom_target(output: name + '.new', command: [settings_pages_exe, name], capture: true),
  }
  settings_pages += page
  copy_arguments += [page['fresh'], page['committed']]
endforeach
run_target(
  'update-settings-docs',
  command: ['sh', '-ec', 'while [ $# -gt 0 ]; do cp "$1" "$2"; shift 2; done', 'sh', copy_arguments],
)

programs = ['moyun'] + (librsvg.found() ? ['moyun-import'] : []) + (moyun_preview_is_built ? ['moyun-preview'] : [])
man_pages = ['moyun.conf.5']
foreach program : programs
  man_pages += program + '.1'
endforeach

scdoc = find_program('scdoc')
foreach page : man_pages
  custom_target(
    input: page + '.scd',
    output: page,
    command: scdoc,
    feed: true,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man' + page.split('.')[-1],
  )
endforeach
