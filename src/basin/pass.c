#include "basin/pass.h"

#include <stdlib.h>

#include "gpu/buffer.h"
#include "util/alloc.h"

void pass_dispatch(int width, int height, int side)
{
    glDispatchCompute(divide_up(width, side), divide_up(height, side), 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void pass_run(GLuint program, int width, int height)
{
    glUseProgram(program);
    pass_dispatch(width, height, BASIN_GROUP);
}

void pass_fill(GLuint program, const struct gpu_texture *target)
{
    gpu_texture_store(target, BASIN_IMAGE_OUT, GL_WRITE_ONLY);
    pass_run(program, target->width, target->height);
}

GLuint pass_buffer(size_t size, const void *contents, GLenum usage)
{
    GLuint buffer = 0;
    gpu_buffer_replace(&buffer, 0, contents, size, usage);
    return buffer;
}

void pass_bind(int binding, GLuint buffer)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
}

/* In bands, since all of a 1080p picture would take 33 MB of zeros. */
void pass_zero(const struct gpu_texture *texture)
{
    const int rows = 64;
    float *zeros = alloc_zeroed((size_t)texture->width * rows, 4 * sizeof *zeros);
    for (int top = 0; top < texture->height; top += rows) {
        struct box band = {0, top, texture->width, top + rows};
        gpu_texture_write_box(texture, box_clip(band, texture->width, texture->height), zeros);
    }
    free(zeros);
}
