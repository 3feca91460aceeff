#pragma once

#include <GLES3/gl31.h>
#include <stdbool.h>

#include "util/box.h"

struct gpu_texture {
    GLuint name;
    GLenum format;
    int width, height;
};

/* Its contents start undefined. Formats that can be filtered are, linearly; look-ups stop at the edge. */
void gpu_texture_init(struct gpu_texture *texture, GLenum format, int width, int height);
void gpu_texture_finish(struct gpu_texture *texture);

/* Logs a refusal that names `what` if this GPU has no textures so large. */
bool gpu_texture_fits(const char *what, int width, int height);

/* Rows are packed tightly, top first. */
void gpu_texture_write(const struct gpu_texture *texture, const void *texels);
void gpu_texture_write_box(const struct gpu_texture *texture, struct box box, const void *texels);

/* Waits for the GPU. Integer formats come as four 32-bit words a texel, and GL_RGBA8 as four bytes. */
void gpu_texture_read(const struct gpu_texture *texture, void *texels);

/* For integer formats. */
void gpu_texture_zero(const struct gpu_texture *texture);

void gpu_texture_sample(const struct gpu_texture *texture, int unit);
void gpu_texture_store(const struct gpu_texture *texture, int unit, GLenum access);

/* A new framebuffer that draws to the texture, bound. The caller deletes it. */
GLuint gpu_texture_framebuffer(const struct gpu_texture *texture);
