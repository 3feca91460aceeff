sdl2 = dependency('sdl2', required: false, disabler: true, include_type: 'system')
pangocairo = dependency('pangocairo', required: false, disabler: true, include_type: 'system')
moyun_preview_is_built = sdl2.found() and pangocairo.found()

pointer_source = files('pointer.c')
moyun_preview = executable(
  'moyun-preview',
  files('caption.c', 'keys.c', 'loop.c', 'main.c', 'preview.c', 'watch.c', 'window.c'),
  pointer_source,
  dependencies: [sdl2, pangocairo, options_dep, daemon_dep, painter_dep],
  install: true,
)
