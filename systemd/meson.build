# systemd reads these folders under both /usr and /usr/local. The stock udev rules give the groups their devices.
configure_file(
  input: 'moyun.service.in',
  output: 'moyun.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
)
install_data('moyun.sysusers', rename: 'moyun.conf', install_dir: 'lib/sysusers.d')
subdir('examples')
