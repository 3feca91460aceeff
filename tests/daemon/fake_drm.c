#include <drm_fourcc.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#include "fake.h"
#include "support.h"

/* An object's id is one of these plus its screen's index. */
enum { CONNECTOR = 10, CRTC = 20, PLANE = 30, PROPERTY = 100 };

static const char *const property_names[PROPERTY_COUNT] = {
    "type",  "FB_ID", "CRTC_ID", "ACTIVE", "link-status", "IN_FORMATS", "MODE_ID", "SRC_X",
    "SRC_Y", "SRC_W", "SRC_H",   "CRTC_X", "CRTC_Y",      "CRTC_W",     "CRTC_H"};

struct _drmModeAtomicReq {
    struct {
        uint32_t object, property;
        uint64_t value;
    } items[64];
    int count;
};

struct fake_card *fake_add_card(int number)
{
    char path[16];
    snprintf(path, sizeof path, "card%d", number);
    struct stat node;
    assert_int_equal(mkfifo(path, 0600), 0);
    assert_int_equal(stat(path, &node), 0);
    fake.cards[number] = (struct fake_card){.inode = node.st_ino};
    for (int i = 0; i < FAKE_SCREENS; i++) {
        fake.cards[number].screens[i].plane[P_TYPE] = DRM_PLANE_TYPE_PRIMARY;
        fake.cards[number].screens[i].plane[P_IN_FORMATS] = 1;
    }
    return &fake.cards[number];
}

void fake_remove_card(int number)
{
    char path[16];
    snprintf(path, sizeof path, "card%d", number);
    assert_int_equal(unlink(path), 0);
    fake.cards[number].is_gone = true;
}

static struct fake_card *card_of(int fd)
{
    struct stat node;
    assert_int_equal(fstat(fd, &node), 0);
    int number = FAKE_CARDS - 1;
    while (number > 0 && fake.cards[number].inode != node.st_ino)
        number--;
    return &fake.cards[number];
}

static uint64_t *values_of(struct fake_card *card, uint32_t object)
{
    struct fake_screen *screen = &card->screens[object % 10];
    if (object >= PLANE)
        return screen->plane;
    return object >= CRTC ? screen->crtc : screen->connector;
}

const struct gbm_bo *fake_picture(const struct fake_card *card, int screen)
{
    uint64_t crtc = card->screens[screen].connector[P_CRTC_ID];
    if (!crtc || card->is_gone || !card->screens[crtc - CRTC].crtc[P_ACTIVE] ||
        card->screens[screen].connector[P_LINK_STATUS] == DRM_MODE_LINK_STATUS_BAD)
        return NULL;
    return fake.framebuffers[card->screens[crtc - CRTC].plane[P_FB_ID]];
}

static int refuse(int error)
{
    errno = error;
    return -error;
}

static uint32_t *list_ids(uint32_t first, int count)
{
    uint32_t *ids = calloc(count, sizeof *ids);
    for (int i = 0; i < count; i++)
        ids[i] = first + i;
    return ids;
}

static void *copy_of(const void *bytes, size_t size)
{
    return memcpy(calloc(1, size), bytes, size);
}

#define NEW(type, ...) copy_of(&(type){__VA_ARGS__}, sizeof(type))

/* libdrm chose these signatures. */
/* NOLINTBEGIN(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */

int drmIsKMS(int fd)
{
    return !card_of(fd)->is_render_only;
}

int drmIsMaster(int fd)
{
    return !card_of(fd)->is_held;
}

int drmSetClientCap(int fd, uint64_t capability, uint64_t value)
{
    return 0;
}

int drmGetCap(int fd, uint64_t capability, uint64_t *value)
{
    *value = 1;
    return card_of(fd)->is_gone ? refuse(ENODEV) : 0;
}

drmModeRes *drmModeGetResources(int fd)
{
    return NEW(drmModeRes, .count_crtcs = FAKE_SCREENS, .crtcs = list_ids(CRTC, FAKE_SCREENS),
               .count_connectors = FAKE_SCREENS, .connectors = list_ids(CONNECTOR, FAKE_SCREENS));
}

drmModePlaneRes *drmModeGetPlaneResources(int fd)
{
    return NEW(drmModePlaneRes, FAKE_SCREENS, list_ids(PLANE, FAKE_SCREENS));
}

drmModePlane *drmModeGetPlane(int fd, uint32_t id)
{
    return NEW(drmModePlane, .plane_id = id, .possible_crtcs = 1U << (id - PLANE));
}

drmModeConnector *drmModeGetConnector(int fd, uint32_t id)
{
    const struct fake_screen *screen = &card_of(fd)->screens[id - CONNECTOR];
    drmModeConnection plugged = screen->is_uncertain ? DRM_MODE_UNKNOWNCONNECTION : DRM_MODE_CONNECTED;
    return NEW(drmModeConnector, .connector_id = id, .connector_type = DRM_MODE_CONNECTOR_HDMIA,
               .connector_type_id = id - CONNECTOR + 1,
               .connection = screen->width_px ? plugged : DRM_MODE_DISCONNECTED, .count_modes = 1,
               .modes = NEW(drmModeModeInfo, .hdisplay = screen->width_px, .vdisplay = screen->height_px));
}

drmModeConnector *drmModeGetConnectorCurrent(int fd, uint32_t id)
{
    return drmModeGetConnector(fd, id);
}

uint32_t drmModeConnectorGetPossibleCrtcs(int fd, const drmModeConnector *connector)
{
    return (1U << FAKE_SCREENS) - 1;
}

drmModeObjectProperties *drmModeObjectGetProperties(int fd, uint32_t id, uint32_t type)
{
    return NEW(drmModeObjectProperties, PROPERTY_COUNT, list_ids(PROPERTY, PROPERTY_COUNT),
               copy_of(values_of(card_of(fd), id), PROPERTY_COUNT * sizeof(uint64_t)));
}

drmModePropertyRes *drmModeGetProperty(int fd, uint32_t id)
{
    drmModePropertyRes *property = NEW(drmModePropertyRes, .prop_id = id);
    snprintf(property->name, sizeof property->name, "%s", property_names[id - PROPERTY]);
    return property;
}

drmModePropertyBlobRes *drmModeGetPropertyBlob(int fd, uint32_t id)
{
    struct formats {
        struct drm_format_modifier_blob header;
        uint32_t format;
        struct drm_format_modifier modifier;
    };
    const struct formats formats = {
        {FORMAT_BLOB_CURRENT, 0, 1, offsetof(struct formats, format), 1, offsetof(struct formats, modifier)},
        DRM_FORMAT_XRGB8888,
        {.formats = 1, .modifier = DRM_FORMAT_MOD_LINEAR},
    };
    return NEW(drmModePropertyBlobRes, id, sizeof formats, copy_of(&formats, sizeof formats));
}

int drmModeCreatePropertyBlob(int fd, const void *data, size_t size, uint32_t *id)
{
    *id = 2;
    return 0;
}

int drmModeDestroyPropertyBlob(int fd, uint32_t id)
{
    return 0;
}

int drmModeAddFB2WithModifiers(int fd, uint32_t width, uint32_t height, uint32_t format,
                               const uint32_t handles[4], const uint32_t strides[4],
                               const uint32_t offsets[4], const uint64_t modifiers[4], uint32_t *id,
                               uint32_t flags)
{
    assert_int_equal(flags == DRM_MODE_FB_MODIFIERS, fake.latest_buffer->allocation == BY_MODIFIERS);
    for (*id = 1; fake.framebuffers[*id]; ++*id)
        assert_true(*id + 1 < FAKE_FRAMEBUFFERS);
    fake.framebuffers[*id] = fake.latest_buffer;
    return 0;
}

int drmModeRmFB(int fd, uint32_t id)
{
    fake.framebuffers[id] = NULL;
    for (int i = 0; i < FAKE_SCREENS; i++) {
        struct fake_screen *screen = &card_of(fd)->screens[i];
        if (screen->plane[P_FB_ID] == id)
            screen->plane[P_FB_ID] = 0;
    }
    return 0;
}

drmModeAtomicReq *drmModeAtomicAlloc(void)
{
    return calloc(1, sizeof(drmModeAtomicReq));
}

void drmModeAtomicFree(drmModeAtomicReq *request)
{
    free(request);
}

int drmModeAtomicAddProperty(drmModeAtomicReq *request, uint32_t object, uint32_t property, uint64_t value)
{
    assert_true((size_t)request->count < LENGTH(request->items));
    request->items[request->count].object = object;
    request->items[request->count].property = property - PROPERTY;
    request->items[request->count].value = value;
    return ++request->count;
}

static bool is_valid(const struct fake_card *card)
{
    uint64_t first_crtc = card->screens[0].connector[P_CRTC_ID];
    for (int i = 0; i < FAKE_SCREENS; i++) {
        const struct gbm_bo *buffer = fake.framebuffers[card->screens[i].plane[P_FB_ID]];
        if (buffer && buffer->allocation & fake.refused_by_kms)
            return false;
    }
    return !first_crtc || first_crtc != card->screens[1].connector[P_CRTC_ID];
}

int drmModeAtomicCommit(int fd, drmModeAtomicReq *request, uint32_t flags, void *data)
{
    struct fake_card *card = card_of(fd);
    struct fake_card changed = *card;
    for (int i = 0; i < request->count; i++) {
        struct fake_screen *screen = &changed.screens[request->items[i].object % 10];
        values_of(&changed, request->items[i].object)[request->items[i].property] = request->items[i].value;
        if (request->items[i].property == P_ACTIVE) {
            screen->modesets += (int)request->items[i].value;
            screen->is_flipping = false;
        }
    }
    if (!is_valid(&changed))
        return refuse(EINVAL);
    if (flags & DRM_MODE_ATOMIC_TEST_ONLY)
        return 0;
    if (card->modesets_to_refuse > 0) {
        card->modesets_to_refuse--;
        return refuse(EIO);
    }
    *card = changed;
    return 0;
}

/* Only page flips come this way. */
int drmIoctl(int fd, unsigned long code, void *argument)
{
    const struct drm_mode_atomic *request = argument;
    /* NOLINTBEGIN(performance-no-int-to-ptr) */
    struct fake_screen *screen = &card_of(fd)->screens[*(uint32_t *)request->objs_ptr - PLANE];
    uint64_t framebuffer = *(uint64_t *)request->prop_values_ptr;
    void *landing = (void *)request->user_data;
    /* NOLINTEND(performance-no-int-to-ptr) */
    assert_false(screen->is_flipping);
    if (screen->flips_to_refuse > 0) {
        screen->flips_to_refuse--;
        return refuse(EBUSY);
    }
    screen->is_flipping = true;
    if (screen->flips_to_lose > 0) {
        screen->flips_to_lose--;
        return 0;
    }
    screen->plane[P_FB_ID] = framebuffer;
    screen->landing = landing;
    return 0;
}

int drmHandleEvent(int fd, drmEventContext *context)
{
    for (int i = 0; i < FAKE_SCREENS; i++) {
        struct fake_screen *screen = &card_of(fd)->screens[i];
        if (!screen->landing)
            continue;
        context->page_flip_handler(fd, 0, fake.now_ns / NS_PER_S, fake.now_ns % NS_PER_S / NS_PER_US,
                                   screen->landing);
        screen->landing = NULL;
        screen->is_flipping = false;
        screen->flips++;
    }
    return 0;
}

/* NOLINTEND(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */
