#include "gpu/canvas.h"

#include "util/log.h"

bool gpu_canvas_init(struct gpu_canvas *canvas, int width, int height)
{
    *canvas = (struct gpu_canvas){.width = width, .height = height};
    if (!gpu_texture_fits("the output", width, height))
        return false;
    gpu_texture_init(&canvas->texture, GL_RGBA8, width, height);
    canvas->framebuffer = gpu_texture_framebuffer(&canvas->texture);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    log_error("the GPU has no room for an output of %dx%d", width, height);
    gpu_canvas_finish(canvas);
    return false;
}

void gpu_canvas_finish(struct gpu_canvas *canvas)
{
    glDeleteFramebuffers(1, &canvas->framebuffer);
    canvas->framebuffer = 0;
    gpu_texture_finish(&canvas->texture);
}

void gpu_canvas_read(const struct gpu_canvas *canvas, uint8_t *rgba)
{
    gpu_texture_read(&canvas->texture, rgba);
}
