painter_libraries = [brush_dep, input_dep]
painter_dep = declare_dependency(
  link_with: static_library(
    'painter',
    'bamboo.c',
    'foliage.c',
    'grove.c',
    'hand.c',
    'hill.c',
    'landscape.c',
    'line.c',
    'orchid.c',
    'orchid_bed.c',
    'painter.c',
    'rock.c',
    'scenery.c',
    dependencies: painter_libraries,
  ),
  dependencies: painter_libraries,
)
