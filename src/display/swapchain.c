#include "display/swapchain.h"

#include <GLES3/gl31.h>
#include <drm_fourcc.h>
#include <gbm.h>
#include <stdlib.h>

#include "display/property.h"
#include "util/alloc.h"
#include "util/maths.h"

#define FORMAT DRM_FORMAT_XRGB8888
#define MODIFIER_LIMIT 64

/* No one way works everywhere: virtio-gpu has no modifiers, and NVIDIA's releases differ on the flags. */
enum allocation { WITH_MODIFIERS, WITH_FLAGS, WITHOUT_FLAGS, ALLOCATION_COUNT };

struct framebuffer {
    int card_fd;
    uint32_t id;
};

static void destroy_framebuffer(struct gbm_bo *buffer, void *data)
{
    (void)buffer;
    struct framebuffer *framebuffer = data;
    drmModeRmFB(framebuffer->card_fd, framebuffer->id);
    free(framebuffer);
}

static uint32_t add_framebuffer(const struct swapchain *chain, struct gbm_bo *buffer)
{
    uint32_t handles[4] = {0};
    uint32_t strides[4] = {0};
    uint32_t offsets[4] = {0};
    uint64_t modifiers[4] = {0};
    for (int i = 0; i < gbm_bo_get_plane_count(buffer) && i < 4; i++) {
        handles[i] = gbm_bo_get_handle_for_plane(buffer, i).u32;
        strides[i] = gbm_bo_get_stride_for_plane(buffer, i);
        offsets[i] = gbm_bo_get_offset(buffer, i);
        modifiers[i] = gbm_bo_get_modifier(buffer);
    }
    bool is_explicit = chain->has_modifiers && modifiers[0] != DRM_FORMAT_MOD_INVALID;
    uint32_t id = 0;
    int result = drmModeAddFB2WithModifiers(
        chain->card->fd, gbm_bo_get_width(buffer), gbm_bo_get_height(buffer), FORMAT, handles, strides,
        offsets, is_explicit ? modifiers : NULL, &id, is_explicit ? DRM_MODE_FB_MODIFIERS : 0);
    return result == 0 ? id : 0;
}

static uint32_t framebuffer_of(const struct swapchain *chain, struct gbm_bo *buffer)
{
    struct framebuffer *framebuffer = gbm_bo_get_user_data(buffer);
    if (framebuffer)
        return framebuffer->id;
    uint32_t id = add_framebuffer(chain, buffer);
    if (id) {
        framebuffer = alloc_zeroed(1, sizeof *framebuffer);
        *framebuffer = (struct framebuffer){chain->card->fd, id};
        gbm_bo_set_user_data(buffer, framebuffer, destroy_framebuffer);
    }
    return id;
}

static unsigned list_modifiers(int card_fd, uint32_t plane_id, uint64_t modifiers[MODIFIER_LIMIT])
{
    uint32_t blob_id = (uint32_t)property_find(card_fd, plane_id, "IN_FORMATS").value;
    drmModePropertyBlobRes *blob = blob_id ? drmModeGetPropertyBlob(card_fd, blob_id) : NULL;
    drmModeFormatModifierIterator entry = {0};
    unsigned count = 0;
    while (blob && count < MODIFIER_LIMIT && drmModeFormatModifierBlobIterNext(blob, &entry)) {
        if (entry.fmt == FORMAT && entry.mod != DRM_FORMAT_MOD_INVALID)
            modifiers[count++] = entry.mod;
    }
    drmModeFreePropertyBlob(blob);
    return count;
}

static struct gbm_surface *create_surface(const struct card *card, const struct screen *screen,
                                          enum allocation allocation)
{
    uint32_t width = screen->mode.hdisplay;
    uint32_t height = screen->mode.vdisplay;
    if (allocation != WITH_MODIFIERS) {
        uint32_t flags = allocation == WITH_FLAGS ? GBM_BO_USE_SCANOUT | GBM_BO_USE_RENDERING : 0;
        return gbm_surface_create(card->gbm, width, height, FORMAT, flags);
    }
    uint64_t modifiers[MODIFIER_LIMIT];
    unsigned count = list_modifiers(card->fd, screen->plane_id, modifiers);
    return count ? gbm_surface_create_with_modifiers(card->gbm, width, height, FORMAT, modifiers, count)
                 : NULL;
}

/* EGL cannot choose by pixel format. It sorts the configs with no depth buffer and no samples first. */
static EGLConfig find_config(EGLDisplay display)
{
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_WINDOW_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
                                    EGL_NONE};
    EGLConfig configs[256];
    EGLint count = 0;
    eglChooseConfig(display, wanted, configs, LENGTH(configs), &count);
    for (int i = 0; i < count; i++) {
        EGLint format;
        if (eglGetConfigAttrib(display, configs[i], EGL_NATIVE_VISUAL_ID, &format) && format == FORMAT)
            return configs[i];
    }
    return NULL;
}

bool swapchain_bind(const struct swapchain *chain)
{
    const struct gpu_context *gpu = &chain->card->gpu;
    return eglGetCurrentSurface(EGL_DRAW) == chain->window ||
           eglMakeCurrent(gpu->display, chain->window, chain->window, gpu->context);
}

static bool create_window(struct swapchain *chain)
{
    const struct gpu_context *gpu = &chain->card->gpu;
    EGLConfig config = find_config(gpu->display);
    if (!config)
        return false;
    chain->window = eglCreateWindowSurface(gpu->display, config, (EGLNativeWindowType)chain->surface, NULL);
    if (chain->window == EGL_NO_SURFACE || !swapchain_bind(chain))
        return false;
    /* A context that was first made current with no surface may draw nowhere until it is told. */
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDrawBuffers(1, (const GLenum[]){GL_BACK});
    return true;
}

static void release(struct swapchain *chain, struct gbm_bo **buffer)
{
    if (*buffer)
        gbm_surface_release_buffer(chain->surface, *buffer);
    *buffer = NULL;
}

static bool screen_accepts(struct swapchain *chain, struct layout layout)
{
    glClear(GL_COLOR_BUFFER_BIT);
    layout.framebuffer_id = swapchain_queue(chain);
    bool accepted = layout.framebuffer_id && commit_test(chain->card->fd, &layout) == 0;
    swapchain_discard(chain);
    return accepted;
}

bool swapchain_init(struct swapchain *chain, const struct card *card, const struct layout *layout)
{
    for (enum allocation allocation = 0; allocation < ALLOCATION_COUNT; allocation++) {
        *chain = (struct swapchain){
            .card = card,
            .surface = create_surface(card, &layout->screen, allocation),
            .has_modifiers = allocation == WITH_MODIFIERS,
        };
        if (chain->surface && create_window(chain) && screen_accepts(chain, *layout))
            return true;
        swapchain_finish(chain);
    }
    return false;
}

void swapchain_finish(struct swapchain *chain)
{
    if (!chain->surface)
        return;
    const struct gpu_context *gpu = &chain->card->gpu;
    release(chain, &chain->shown);
    release(chain, &chain->queued);
    eglMakeCurrent(gpu->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gpu->context);
    if (chain->window != EGL_NO_SURFACE)
        eglDestroySurface(gpu->display, chain->window);
    gbm_surface_destroy(chain->surface);
    *chain = (struct swapchain){0};
}

uint32_t swapchain_queue(struct swapchain *chain)
{
    if (!eglSwapBuffers(chain->card->gpu.display, chain->window))
        return 0;
    /*
     * Only one frame is ever in flight, so waiting loses nothing. It tells the pacer what a frame really
     * costs, and llvmpipe and NVIDIA give KMS no fence to wait on.
     */
    glFinish();
    chain->queued = gbm_surface_lock_front_buffer(chain->surface);
    return chain->queued ? framebuffer_of(chain, chain->queued) : 0;
}

void swapchain_mark_shown(struct swapchain *chain)
{
    release(chain, &chain->shown);
    chain->shown = chain->queued;
    chain->queued = NULL;
}

void swapchain_discard(struct swapchain *chain)
{
    release(chain, &chain->queued);
}
