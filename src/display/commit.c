#include "display/commit.h"

#include <errno.h>
#include <xf86drm.h>

#include "display/property.h"

struct commit {
    int card_fd;
    drmModeAtomicReq *request;
    bool failed;
};

static void set(struct commit *commit, uint32_t object_id, const char *name, uint64_t value)
{
    uint32_t id = property_find(commit->card_fd, object_id, name).id;
    if (!id || drmModeAtomicAddProperty(commit->request, object_id, id, value) < 0)
        commit->failed = true;
}

static void set_if_present(struct commit *commit, uint32_t object_id, const char *name, uint64_t value)
{
    if (property_find(commit->card_fd, object_id, name).id)
        set(commit, object_id, name, value);
}

static void set_outputs(struct commit *commit, const struct layout *layout, uint32_t mode_blob_id)
{
    const struct screen *screen = &layout->screen;
    drmModeRes *resources = drmModeGetResources(commit->card_fd);
    commit->failed |= !resources;
    for (int i = 0; resources && i < resources->count_connectors; i++) {
        uint32_t id = resources->connectors[i];
        if (id != layout->spared.connector_id)
            set(commit, id, "CRTC_ID", id == screen->connector_id ? screen->crtc_id : 0);
    }
    for (int i = 0; resources && i < resources->count_crtcs; i++) {
        uint32_t id = resources->crtcs[i];
        if (id == layout->spared.crtc_id)
            continue;
        set(commit, id, "ACTIVE", id == screen->crtc_id);
        set(commit, id, "MODE_ID", id == screen->crtc_id ? mode_blob_id : 0);
    }
    drmModeFreeResources(resources);
}

static void set_planes(struct commit *commit, const struct layout *layout)
{
    drmModePlaneRes *planes = drmModeGetPlaneResources(commit->card_fd);
    commit->failed |= !planes;
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        uint32_t id = planes->planes[i];
        if (id == layout->spared.plane_id)
            continue;
        set(commit, id, "CRTC_ID", id == layout->screen.plane_id ? layout->screen.crtc_id : 0);
        set(commit, id, "FB_ID", id == layout->screen.plane_id ? layout->framebuffer_id : 0);
    }
    drmModeFreePlaneResources(planes);
}

static void fill_screen(struct commit *commit, const struct screen *screen)
{
    uint32_t plane_id = screen->plane_id;
    set(commit, plane_id, "SRC_X", 0);
    set(commit, plane_id, "SRC_Y", 0);
    set(commit, plane_id, "SRC_W", (uint64_t)screen->mode.hdisplay << 16);
    set(commit, plane_id, "SRC_H", (uint64_t)screen->mode.vdisplay << 16);
    set(commit, plane_id, "CRTC_X", 0);
    set(commit, plane_id, "CRTC_Y", 0);
    set(commit, plane_id, "CRTC_W", screen->mode.hdisplay);
    set(commit, plane_id, "CRTC_H", screen->mode.vdisplay);
    /* The text console may have left the plane upside down. */
    set_if_present(commit, plane_id, "rotation", DRM_MODE_ROTATE_0);
    set_if_present(commit, screen->connector_id, "link-status", DRM_MODE_LINK_STATUS_GOOD);
}

static int modeset(int card_fd, const struct layout *layout, uint32_t flags)
{
    const struct screen *screen = &layout->screen;
    uint32_t mode_blob_id;
    int result = drmModeCreatePropertyBlob(card_fd, &screen->mode, sizeof screen->mode, &mode_blob_id);
    if (result < 0)
        return result;
    struct commit commit = {.card_fd = card_fd, .request = drmModeAtomicAlloc()};
    set_outputs(&commit, layout, mode_blob_id);
    set_planes(&commit, layout);
    if (screen->connector_id)
        fill_screen(&commit, screen);
    flags |= DRM_MODE_ATOMIC_ALLOW_MODESET;
    result = commit.failed ? -EINVAL : drmModeAtomicCommit(card_fd, commit.request, flags, NULL);
    drmModeAtomicFree(commit.request);
    drmModeDestroyPropertyBlob(card_fd, mode_blob_id);
    return result;
}

int commit_modeset(int card_fd, const struct layout *layout)
{
    return modeset(card_fd, layout, 0);
}

int commit_test(int card_fd, const struct layout *layout)
{
    return modeset(card_fd, layout, DRM_MODE_ATOMIC_TEST_ONLY);
}

/* The bare ioctl, because drmModeAtomicCommit allocates on every call. */
int commit_flip(int card_fd, uint32_t plane_id, uint32_t fb_property_id, uint32_t framebuffer_id,
                void *user_data)
{
    uint32_t property_count = 1;
    uint64_t value = framebuffer_id;
    struct drm_mode_atomic request = {
        .flags = DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
        .count_objs = 1,
        .objs_ptr = (uintptr_t)&plane_id,
        .count_props_ptr = (uintptr_t)&property_count,
        .props_ptr = (uintptr_t)&fb_property_id,
        .prop_values_ptr = (uintptr_t)&value,
        .user_data = (uintptr_t)user_data,
    };
    return drmIoctl(card_fd, DRM_IOCTL_MODE_ATOMIC, &request) == 0 ? 0 : -errno;
}
