#include "gpu/texture.h"

#include <stdlib.h>

#include "util/log.h"
#include "util/maths.h"

struct format {
    GLenum internal, layout, type;
    GLenum read_type;
};

static const struct format *find_format(GLenum internal)
{
    static const struct format formats[] = {
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_UNSIGNED_BYTE},
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE, GL_UNSIGNED_BYTE},
        {GL_RGBA16F, GL_RGBA, GL_FLOAT, GL_FLOAT},
        {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT},
        {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, GL_UNSIGNED_INT},
        {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, GL_UNSIGNED_INT},
        {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, GL_UNSIGNED_INT},
    };
    for (size_t i = 0; i < LENGTH(formats); i++) {
        if (formats[i].internal == internal)
            return &formats[i];
    }
    abort();
}

static bool is_integer(GLenum internal)
{
    GLenum layout = find_format(internal)->layout;
    return layout == GL_RED_INTEGER || layout == GL_RGBA_INTEGER;
}

void gpu_texture_init(struct gpu_texture *texture, GLenum format, int width, int height)
{
    *texture = (struct gpu_texture){.format = format, .width = width, .height = height};
    glGenTextures(1, &texture->name);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    GLint filter = is_integer(format) ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void gpu_texture_finish(struct gpu_texture *texture)
{
    glDeleteTextures(1, &texture->name);
    texture->name = 0;
}

bool gpu_texture_fits(const char *what, int width, int height)
{
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (width <= limit && height <= limit)
        return true;
    log_error("%s needs %dx%d, but this GPU stops at %d a side", what, width, height, limit);
    return false;
}

void gpu_texture_write(const struct gpu_texture *texture, const void *texels)
{
    gpu_texture_write_box(texture, (struct box){0, 0, texture->width, texture->height}, texels);
}

void gpu_texture_write_box(const struct gpu_texture *texture, struct box box, const void *texels)
{
    const struct format *format = find_format(texture->format);
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, box.left, box.top, box.right - box.left, box.bottom - box.top,
                    format->layout, format->type, texels);
}

GLuint gpu_texture_framebuffer(const struct gpu_texture *texture)
{
    GLuint framebuffer = 0;
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
    return framebuffer;
}

void gpu_texture_read(const struct gpu_texture *texture, void *texels)
{
    GLuint framebuffer = gpu_texture_framebuffer(texture);
    glReadPixels(0, 0, texture->width, texture->height,
                 is_integer(texture->format) ? GL_RGBA_INTEGER : GL_RGBA,
                 find_format(texture->format)->read_type, texels);
    glDeleteFramebuffers(1, &framebuffer);
}

void gpu_texture_zero(const struct gpu_texture *texture)
{
    GLuint framebuffer = gpu_texture_framebuffer(texture);
    glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    glDeleteFramebuffers(1, &framebuffer);
}

void gpu_texture_sample(const struct gpu_texture *texture, int unit)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture->name);
}

void gpu_texture_store(const struct gpu_texture *texture, int unit, GLenum access)
{
    glBindImageTexture(unit, texture->name, 0, GL_FALSE, 0, access, texture->format);
}
