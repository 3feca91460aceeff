painter_libraries = [brush_dep, input_dep, dependency('threads')]
painter_dep = declare_dependency(
  link_with: static_library(
    'painter',
    'attract.c',
    'bamboo.c',
    'dice.c',
    'drawing.c',
    'foliage.c',
    'grove.c',
    'hand.c',
    'hill.c',
    'landscape.c',
    'line.c',
    'marbler.c',
    'orchid.c',
    'orchid_bed.c',
    'painter.c',
    'portfolio.c',
    'programme.c',
    'rock.c',
    'scenery.c',
    'signature.c',
    c_args: '-ffp-contract=off', # so that arm64 and x86-64 round alike
    dependencies: painter_libraries,
  ),
  dependencies: painter_libraries,
)
