# It undoes part of 70-power-switch.rules, so it comes after that.
install_data('moyun.rules', rename: '71-moyun.rules', install_dir: 'lib/udev/rules.d')

foreach program : programs
  install_data('completion.bash', rename: program, install_dir: get_option('datadir') / 'bash-completion/completions')
endforeach
