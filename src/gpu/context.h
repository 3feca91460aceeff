#pragma once

#include <EGL/egl.h>
#include <stdbool.h>

/* A GLES 3.1 context with no config of its own, so it can draw to any window surface of its display. */
struct gpu_context {
    EGLDisplay display;
    EGLContext context;
};

/* Both make the context current with no surface, and log why if they fail. */
bool gpu_context_init(struct gpu_context *gpu, EGLenum platform, void *native_display);
bool gpu_context_init_headless(struct gpu_context *gpu);
void gpu_context_finish(struct gpu_context *gpu);

/* These ask the current context. */
const char *gpu_renderer_name(void);
bool gpu_is_software(void);
