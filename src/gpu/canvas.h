#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "gpu/texture.h"

/* An off-screen framebuffer. */
struct gpu_canvas {
    unsigned framebuffer;
    int width, height;
    struct gpu_texture texture;
};

/* Logs why and returns false if the GPU has no room for it. */
bool gpu_canvas_init(struct gpu_canvas *canvas, int width, int height);
void gpu_canvas_finish(struct gpu_canvas *canvas);

/* Waits for the GPU. Four bytes a pixel, top row first. */
void gpu_canvas_read(const struct gpu_canvas *canvas, uint8_t *rgba);
