install_data(
  'moyun-sleep.service',
  'moyun-sleep.timer',
  'moyun-sync.path',
  'moyun-sync.service',
  'moyun-sync.timer',
  'moyun-wake.service',
  'moyun-wake.timer',
  'show-control.conf',
  install_dir: get_option('datadir') / 'moyun/examples',
)
