#pragma once

#include <GLES3/gl31.h>
#include <glob.h>

#include "gpu/context.h"
#include "settings/settings.h"
#include "util/problem.h"

struct flip {
    int64_t time_ns; /* CLOCK_MONOTONIC */
    bool at_vblank;  /* virtual cards have none, and flip at once */
};

/*
 * A graphics card that we are master of, with the GL context that draws for it. It outlives monitors. When it
 * is closed, or the process dies, the kernel puts the text console back.
 */
struct card {
    char path[80];
    int fd;
    struct gbm_device *gbm;
    struct gpu_context gpu;
    char renderer[128];
    bool is_software;
    GLenum (*reset_status)(void); /* NULL if the driver never tells of a reset */
};

/* Takes a free card that has a screen connected. NULL if there is none now. */
struct card *card_acquire(const struct display_settings *settings, struct problem *problem);

/* The same, of the cards besides this one, and only for a screen that is certainly there. */
struct card *card_acquire_another(const struct display_settings *settings, const struct card *held);

/* The nodes that display.card allows. Free them with globfree(), even if there are none. */
bool card_list(const struct display_settings *settings, glob_t *paths, struct problem *problem);

/* Opens a node, whatever it is good for. NULL on failure, with errno set. */
struct card *card_open(const char *path, struct problem *problem);
void card_destroy(struct card *card);

/* Makes the card's context current. Logs why if it fails. */
bool card_start_gpu(struct card *card);

/* The driver was unbound or the device unplugged. The context is lost with it. */
bool card_is_gone(const struct card *card);

/* The GPU was reset, as after a hang. Nothing in the context can be trusted. */
bool card_has_lost_context(const struct card *card);

/* Writes each finished flip where its submission asked. Never blocks. */
void card_read_flips(const struct card *card);

void card_explain_no_screen(const struct display_settings *settings, struct problem *problem);
