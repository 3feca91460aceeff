librsvg = dependency('librsvg-2.0', version: '>=2.52', required: false, disabler: true, include_type: 'system')
import_deps = [librsvg]
if librsvg.found()
  import_deps += [
    cc.find_library('dl'),
    dependency('libxml-2.0', include_type: 'system'),
  ]
endif

moyun_import = executable(
  'moyun-import',
  'document.c',
  'drawing.c',
  'expansion.c',
  'gesture.c',
  'grid.c',
  'hand.c',
  'hiding.c',
  'intercept.c',
  'line.c',
  'main.c',
  'mark.c',
  'omissions.c',
  'outline.c',
  'page.c',
  'painting.c',
  'proof.c',
  'route.c',
  'spine.c',
  'trace.c',
  'wash.c',
  dependencies: [import_deps, input_dep, options_dep, store_dep],
  install: true,
)
