#include "display/display.h"

#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "display/commit.h"
#include "display/property.h"
#include "display/swapchain.h"
#include "util/alloc.h"
#include "util/maths.h"

struct display {
    struct card *card;
    struct screen screen;
    struct swapchain chain;
    uint32_t fb_property_id;
};

struct display *display_create(struct card *card, const struct screen *screen, struct problem *problem)
{
    struct display *display = alloc_zeroed(1, sizeof *display);
    display->card = card;
    display->screen = *screen;
    display->fb_property_id = property_find(card->fd, screen->plane_id, "FB_ID").id;
    if (swapchain_init(&display->chain, card, screen))
        return display;
    problem_describe(problem, "%s accepts no buffer for %s at %dx%d; try a smaller display.mode", card->path,
                     screen->name, screen->mode.hdisplay, screen->mode.vdisplay);
    display_destroy(display);
    return NULL;
}

void display_destroy(struct display *display)
{
    if (!display)
        return;
    swapchain_finish(&display->chain);
    free(display);
}

const struct screen *display_screen(const struct display *display)
{
    return &display->screen;
}

bool display_suits(const struct display *display, const struct screen *screen)
{
    struct property link = property_find(display->card->fd, screen->connector_id, "link-status");
    return screen->connector_id == display->screen.connector_id &&
           mode_equals(&screen->mode, &display->screen.mode) && link.value != DRM_MODE_LINK_STATUS_BAD;
}

enum submission display_submit(struct display *display, struct problem *problem)
{
    const struct screen *screen = &display->screen;
    uint32_t framebuffer_id = swapchain_queue(&display->chain);
    if (!framebuffer_id) {
        problem_describe(problem, "the driver gave no buffer for %s", screen->name);
        return SUBMISSION_FAILED;
    }
    int fd = display->card->fd;
    bool is_first = !display->chain.shown;
    int result = is_first ? commit_modeset(fd, screen, framebuffer_id)
                          : commit_flip(fd, screen->plane_id, display->fb_property_id, framebuffer_id,
                                        &display->card->last_flip);
    if (result < 0) {
        problem_describe(problem, "the driver refused a frame for %s: %s", screen->name, strerror(-result));
        return SUBMISSION_FAILED;
    }
    if (!is_first)
        return SUBMISSION_PENDING;
    swapchain_mark_shown(&display->chain);
    return SUBMISSION_SHOWN;
}

static void note_flip(int fd, unsigned sequence, unsigned time_s, unsigned time_us, void *data)
{
    (void)fd;
    struct flip *flip = data;
    *flip = (struct flip){time_s * NS_PER_S + time_us * INT64_C(1000), sequence != 0};
}

bool display_read_flip(struct display *display, struct card *card, struct flip *flip)
{
    card->last_flip.time_ns = 0;
    drmHandleEvent(card->fd, &(drmEventContext){.version = 2, .page_flip_handler = note_flip});
    if (!card->last_flip.time_ns || !display || !display->chain.queued)
        return false;
    *flip = card->last_flip;
    swapchain_mark_shown(&display->chain);
    return true;
}
