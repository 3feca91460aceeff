wells_libraries = [input_dep, render_dep, dependency('libqrencode')]
wells_dep = declare_dependency(
  link_with: static_library('wells', 'board.c', 'dip.c', 'faces.c', 'guess.c', 'layout.c', 'wells.c', dependencies: wells_libraries),
  dependencies: wells_libraries,
)
