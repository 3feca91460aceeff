#include "display/card.h"

#include <EGL/eglext.h>
#include <errno.h>
#include <fcntl.h>
#include <gbm.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#include "display/screen.h"
#include "util/alloc.h"
#include "util/log.h"

void card_explain_no_screen(const struct display_settings *settings, struct problem *problem)
{
    if (settings->connector[0])
        problem_describe(problem, "no screen is connected to %s (display.connector)", settings->connector);
    else
        problem_describe(problem, "no screen is connected");
}

/* Leaves the problem alone if the card merely has no screen: another card's fault says more. */
static bool is_usable(const struct card *card, const struct display_settings *settings, bool must_be_certain,
                      struct problem *problem)
{
    if (!drmIsKMS(card->fd))
        return false;
    if (drmSetClientCap(card->fd, DRM_CLIENT_CAP_ATOMIC, 1) != 0)
        return problem_refuse(problem, "the driver of %s has no atomic mode setting", card->path);
    struct screen screen;
    if (!screen_find(&screen, card->fd, &(struct screen_search){.settings = settings, .probes = true}))
        return false;
    if (!drmIsMaster(card->fd))
        return problem_refuse(problem,
                              "%s is held by another program: a desktop, a splash screen or another moyun",
                              card->path);
    return screen.is_certain || !must_be_certain;
}

/* Opens afresh each time: a descriptor that was opened under another master can never become master. */
static struct card *open_if_usable(const char *path, const struct display_settings *settings,
                                   bool must_be_certain, struct problem *problem)
{
    int fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        problem_describe(problem, "cannot open %s: %s%s", path, strerror(errno),
                         errno == EACCES ? " (the user must be in the groups video and render)" : "");
        return NULL;
    }
    struct card *card = alloc_zeroed(1, sizeof *card);
    card->fd = fd;
    snprintf(card->path, sizeof card->path, "%s", path);
    if (is_usable(card, settings, must_be_certain, problem))
        return card;
    card_destroy(card);
    return NULL;
}

struct card *card_acquire(const struct display_settings *settings, struct problem *problem)
{
    char pattern[80];
    snprintf(pattern, sizeof pattern, "%s%s", strchr(settings->card, '/') ? "" : "/dev/dri/",
             settings->card[0] ? settings->card : "card[0-9]*");
    glob_t paths = {0};
    if (glob(pattern, 0, NULL, &paths) == 0)
        card_explain_no_screen(settings, problem);
    else
        problem_describe(problem, "there is no graphics card at %s", pattern);

    struct card *card = NULL;
    for (int must_be_certain = 1; must_be_certain >= 0; must_be_certain--) {
        for (size_t i = 0; i < paths.gl_pathc && !card; i++)
            card = open_if_usable(paths.gl_pathv[i], settings, must_be_certain, problem);
    }
    globfree(&paths);
    return card;
}

bool card_start_gpu(struct card *card)
{
    card->gbm = gbm_create_device(card->fd);
    if (!card->gbm)
        log_error("no GBM driver takes %s (is Mesa or the board's GPU driver installed?)", card->path);
    return card->gbm && gpu_context_init(&card->gpu, EGL_PLATFORM_GBM_KHR, card->gbm);
}

void card_destroy(struct card *card)
{
    if (!card)
        return;
    gpu_context_finish(&card->gpu);
    if (card->gbm)
        gbm_device_destroy(card->gbm);
    close(card->fd);
    free(card);
}

bool card_is_gone(const struct card *card)
{
    uint64_t value;
    return drmGetCap(card->fd, DRM_CAP_DUMB_BUFFER, &value) != 0 && errno == ENODEV;
}
