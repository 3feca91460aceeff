#include "display/card.h"

#include <EGL/eglext.h>
#include <errno.h>
#include <fcntl.h>
#include <gbm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#include "display/screen.h"
#include "util/alloc.h"
#include "util/log.h"
#include "util/maths.h"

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
    struct screen_search search = screen_search_for_table(settings, true);
    if (!screen_find(&screen, card->fd, &search))
        return false;
    if (!drmIsMaster(card->fd))
        return problem_refuse(problem,
                              "%s is held by another program: a desktop, a splash screen or another moyun",
                              card->path);
    return screen.is_certain || !must_be_certain;
}

struct card *card_open(const char *path, struct problem *problem)
{
    int fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        int error = errno;
        problem_describe(problem, "cannot open %s: %s%s", path, strerror(error),
                         error == EACCES ? " (the user must be in the groups video and render)" : "");
        errno = error;
        return NULL;
    }
    struct card *card = alloc_zeroed(1, sizeof *card);
    card->fd = fd;
    snprintf(card->path, sizeof card->path, "%s", path);
    return card;
}

bool card_list(const struct display_settings *settings, glob_t *paths, struct problem *problem)
{
    char pattern[80];
    snprintf(pattern, sizeof pattern, "%s%s", strchr(settings->card, '/') ? "" : "/dev/dri/",
             settings->card[0] ? settings->card : "card[0-9]*");
    *paths = (glob_t){0};
    return glob(pattern, 0, NULL, paths) == 0 ||
           problem_refuse(problem, "there is no graphics card at %s", pattern);
}

/* Opens afresh each time: a descriptor that was opened under another master can never become master. */
static struct card *find_usable(const struct display_settings *settings, const char *shunned_path,
                                bool must_be_certain, struct problem *problem)
{
    glob_t paths;
    card_list(settings, &paths, problem);
    struct card *card = NULL;
    for (size_t i = 0; i < paths.gl_pathc && !card; i++) {
        card = strcmp(paths.gl_pathv[i], shunned_path) != 0 ? card_open(paths.gl_pathv[i], problem) : NULL;
        if (card && !is_usable(card, settings, must_be_certain, problem)) {
            card_destroy(card);
            card = NULL;
        }
    }
    globfree(&paths);
    return card;
}

struct card *card_acquire(const struct display_settings *settings, struct problem *problem)
{
    card_explain_no_screen(settings, problem);
    struct card *card = find_usable(settings, "", true, problem);
    return card ? card : find_usable(settings, "", false, problem);
}

struct card *card_acquire_another(const struct display_settings *settings, const struct card *held)
{
    return find_usable(settings, held->path, true, &(struct problem){0});
}

/* An ordinary context carries on in silence after a reset, with its textures full of noise. */
static void ask_to_hear_of_resets(struct card *card)
{
    static const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    1,
                                    EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT,
                                    EGL_LOSE_CONTEXT_ON_RESET_EXT,
                                    EGL_NONE};
    struct gpu_context *gpu = &card->gpu;
    EGLContext context = eglCreateContext(gpu->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (!context)
        return; /* the Pi's driver cannot tell */
    eglMakeCurrent(gpu->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    eglDestroyContext(gpu->display, gpu->context);
    gpu->context = context;
    card->reset_status = (GLenum(*)(void))eglGetProcAddress("glGetGraphicsResetStatusEXT");
}

bool card_start_gpu(struct card *card)
{
    card->gbm = gbm_create_device(card->fd);
    if (!card->gbm)
        log_error("no GBM driver takes %s (is Mesa or the board's GPU driver installed?)", card->path);
    if (!card->gbm || !gpu_context_init(&card->gpu, EGL_PLATFORM_GBM_KHR, card->gbm))
        return false;
    ask_to_hear_of_resets(card);
    snprintf(card->renderer, sizeof card->renderer, "%s", gpu_renderer_name());
    card->is_software = gpu_is_software();
    return true;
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

bool card_has_lost_context(const struct card *card)
{
    return card->reset_status && card->reset_status() != GL_NO_ERROR;
}

static void land_flip(int fd, unsigned sequence, unsigned time_s, unsigned time_us, void *landing)
{
    (void)fd;
    *(struct flip *)landing = (struct flip){time_s * NS_PER_S + time_us * INT64_C(1000), sequence != 0};
}

void card_read_flips(const struct card *card)
{
    drmHandleEvent(card->fd, &(drmEventContext){.version = 2, .page_flip_handler = land_flip});
}
