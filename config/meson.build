install_data('moyun.conf', install_dir: config_dir)
