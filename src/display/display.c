#include "display/display.h"

#include <stdlib.h>
#include <string.h>

#include "display/commit.h"
#include "display/property.h"
#include "display/swapchain.h"
#include "util/alloc.h"

struct display {
    struct card *card;
    struct screen screen;
    struct swapchain chain;
    uint32_t fb_property_id;
};

static struct layout layout_beside(const struct display *display, const struct display *neighbour)
{
    struct layout layout = {.screen = display->screen};
    if (neighbour && neighbour->chain.shown)
        layout.spared = neighbour->screen;
    return layout;
}

struct display *display_create(struct card *card, const struct screen *screen,
                               const struct display *neighbour, struct problem *problem)
{
    struct display *display = alloc_zeroed(1, sizeof *display);
    display->card = card;
    display->screen = *screen;
    display->fb_property_id = property_find(card->fd, screen->plane_id, "FB_ID").id;
    struct layout layout = layout_beside(display, neighbour);
    if (swapchain_init(&display->chain, card, &layout))
        return display;
    problem_describe(problem, "%s accepts no buffer for %s at %dx%d; try a smaller mode", card->path,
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

void display_bind(const struct display *display)
{
    swapchain_bind(&display->chain);
}

static enum submission refuse_frame(struct display *display, const char *reason, struct problem *problem)
{
    swapchain_discard(&display->chain);
    problem_describe(problem, "the driver refused a frame for %s: %s", display->screen.name, reason);
    return SUBMISSION_FAILED;
}

enum submission display_submit(struct display *display, const struct display *neighbour, struct flip *landing,
                               struct problem *problem)
{
    struct layout layout = layout_beside(display, neighbour);
    layout.framebuffer_id = swapchain_queue(&display->chain);
    if (!layout.framebuffer_id)
        return refuse_frame(display, "it has no buffer", problem);
    int fd = display->card->fd;
    bool is_first = !display->chain.shown;
    int result = is_first ? commit_modeset(fd, &layout)
                          : commit_flip(fd, layout.screen.plane_id, display->fb_property_id,
                                        layout.framebuffer_id, landing);
    if (result < 0)
        return refuse_frame(display, strerror(-result), problem);
    if (!is_first)
        return SUBMISSION_PENDING;
    swapchain_mark_shown(&display->chain);
    return SUBMISSION_SHOWN;
}

void display_note_flip(struct display *display)
{
    swapchain_mark_shown(&display->chain);
}
