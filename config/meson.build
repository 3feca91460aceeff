install_subdir('.', exclude_files: 'meson.build', strip_directory: true, install_dir: get_option('datadir') / 'moyun')

# Installing again must not undo the owner's settings.
meson.add_install_script(
  find_program('sh'),
  '-c',
  '[ -e "$DESTDIR$1" ] || install -D -m 644 "$0" "$DESTDIR$1"',
  files('moyun.conf'),
  config_dir / 'moyun.conf',
)
