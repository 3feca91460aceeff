/* A window is a pbuffer, which each swap copies into one of its buffers. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <dlfcn.h>
#include <drm_fourcc.h>
#include <gbm.h>
#include <stdlib.h>
#include <string.h>

#include "fake.h"
#include "support.h"
#include "util/alloc.h"

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))
#define BUFFERS 3

struct gbm_surface {
    struct gbm_bo buffers[BUFFERS];
};

/* GBM and EGL chose these signatures. */
/* NOLINTBEGIN(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */

struct gbm_device *gbm_create_device(int fd)
{
    fake.gpu_starts++;
    fake.gpu_is_reset = false;
    return alloc_zeroed(1, 1);
}

void gbm_device_destroy(struct gbm_device *device)
{
    free(device);
}

static struct gbm_surface *create_surface(uint32_t width, uint32_t height, enum allocation allocation)
{
    if (allocation & fake.refused_by_gbm)
        return NULL;
    struct gbm_surface *surface = alloc_zeroed(1, sizeof *surface);
    for (int i = 0; i < BUFFERS; i++)
        surface->buffers[i] = (struct gbm_bo){.width_px = (int)width,
                                              .height_px = (int)height,
                                              .allocation = allocation,
                                              .rgba = alloc_zeroed((size_t)width * height, 4)};
    return surface;
}

struct gbm_surface *gbm_surface_create(struct gbm_device *device, uint32_t width, uint32_t height,
                                       uint32_t format, uint32_t flags)
{
    return create_surface(width, height, flags ? BY_FLAGS : BY_NO_FLAGS);
}

struct gbm_surface *gbm_surface_create_with_modifiers(struct gbm_device *device, uint32_t width,
                                                      uint32_t height, uint32_t format,
                                                      const uint64_t *modifiers, unsigned count)
{
    return create_surface(width, height, BY_MODIFIERS);
}

void gbm_surface_destroy(struct gbm_surface *surface)
{
    for (struct gbm_bo *buffer = surface->buffers; buffer < surface->buffers + BUFFERS; buffer++) {
        if (buffer->destroy)
            buffer->destroy(buffer, buffer->data);
        free(buffer->rgba);
    }
    free(surface);
}

struct gbm_bo *gbm_surface_lock_front_buffer(struct gbm_surface *surface)
{
    struct gbm_bo *buffer = surface->buffers;
    for (; buffer->is_locked; buffer++)
        assert_true(buffer + 1 < surface->buffers + BUFFERS);
    EGLint width_px;
    eglQuerySurface(eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW), EGL_WIDTH, &width_px);
    assert_int_equal(width_px, buffer->width_px);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadBuffer(GL_BACK);
    glReadPixels(0, 0, buffer->width_px, buffer->height_px, GL_RGBA, GL_UNSIGNED_BYTE, buffer->rgba);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    fake.now_ns += buffer->width_px == fake.slow_width_px ? fake.slow_frame_ns : 0;
    buffer->is_locked = true;
    fake.latest_buffer = buffer;
    return buffer;
}

void gbm_surface_release_buffer(struct gbm_surface *surface, struct gbm_bo *buffer)
{
    buffer->is_locked = false;
}

void gbm_bo_set_user_data(struct gbm_bo *buffer, void *data, void (*destroy)(struct gbm_bo *, void *))
{
    buffer->data = data;
    buffer->destroy = destroy;
}

#define ANSWER(type, signature, value) \
    type signature                     \
    {                                  \
        return value;                  \
    }

ANSWER(void *, gbm_bo_get_user_data(struct gbm_bo *buffer), buffer->data)
ANSWER(int, gbm_bo_get_plane_count(struct gbm_bo *buffer), 1)
ANSWER(uint32_t, gbm_bo_get_width(struct gbm_bo *buffer), buffer->width_px)
ANSWER(uint32_t, gbm_bo_get_height(struct gbm_bo *buffer), buffer->height_px)
ANSWER(uint32_t, gbm_bo_get_stride_for_plane(struct gbm_bo *buffer, int plane), 4 * buffer->width_px)
ANSWER(uint32_t, gbm_bo_get_offset(struct gbm_bo *buffer, int plane), 0)
ANSWER(uint64_t, gbm_bo_get_modifier(struct gbm_bo *buffer), DRM_FORMAT_MOD_LINEAR)
ANSWER(union gbm_bo_handle, gbm_bo_get_handle_for_plane(struct gbm_bo *buffer, int plane),
       (union gbm_bo_handle){.u32 = 1})

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *device, const EGLAttrib *attributes)
{
    return REAL(eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, attributes);
}

EGLBoolean eglChooseConfig(EGLDisplay display, const EGLint *wanted, EGLConfig *configs, EGLint room,
                           EGLint *count)
{
    static const EGLint pbuffer[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                     EGL_OPENGL_ES3_BIT, EGL_NONE};
    return REAL(eglChooseConfig)(display, pbuffer, configs, room, count);
}

/* Only the pixel format is ever asked for. */
EGLBoolean eglGetConfigAttrib(EGLDisplay display, EGLConfig config, EGLint attribute, EGLint *format)
{
    EGLint red_bits = 0;
    REAL(eglGetConfigAttrib)(display, config, EGL_RED_SIZE, &red_bits);
    *format = red_bits == 8 ? DRM_FORMAT_XRGB8888 : DRM_FORMAT_RGB565;
    return EGL_TRUE;
}

EGLSurface eglCreateWindowSurface(EGLDisplay display, EGLConfig config, EGLNativeWindowType window,
                                  const EGLint *attributes)
{
    const struct gbm_bo *buffer =
        ((struct gbm_surface *)window)->buffers; /* NOLINT(performance-no-int-to-ptr) */
    const EGLint size[] = {EGL_WIDTH, buffer->width_px, EGL_HEIGHT, buffer->height_px, EGL_NONE};
    return buffer->allocation & fake.refused_by_egl ? EGL_NO_SURFACE
                                                    : eglCreatePbufferSurface(display, config, size);
}

static GLenum reset_status(void)
{
    const GLenum innocent_context_reset = 0x8254;
    return fake.gpu_is_reset ? innocent_context_reset : GL_NO_ERROR;
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name)
{
    return strcmp(name, "glGetGraphicsResetStatusEXT") == 0 ? (void (*)(void))reset_status
                                                            : REAL(eglGetProcAddress)(name);
}

/* NOLINTEND(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */
