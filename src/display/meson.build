display_libraries = [dependency('libdrm', version: '>=2.4.112'), dependency('gbm'), gpu_dep]
display_dep = declare_dependency(
  link_with: static_library(
    'display',
    files('card.c', 'commit.c', 'console.c', 'display.c', 'mode.c', 'property.c', 'screen.c', 'swapchain.c'),
    dependencies: display_libraries,
  ),
  dependencies: display_libraries,
)
