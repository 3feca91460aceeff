#pragma once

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
    struct flip last_flip; /* events land here, as one can outlive the display that asked for it */
};

/* Takes a free card that has a screen connected. NULL if there is none now. */
struct card *card_acquire(const struct display_settings *settings, struct problem *problem);
void card_destroy(struct card *card);

/* Makes the card's context current. Logs why if it fails. */
bool card_start_gpu(struct card *card);

/* The driver was unbound or the device unplugged. The context is lost with it. */
bool card_is_gone(const struct card *card);

void card_explain_no_screen(const struct display_settings *settings, struct problem *problem);
