#pragma once

#include "display/card.h"
#include "display/screen.h"

/*
 * The buffers that GL draws into and the screen scans out. GBM owns them all. We hold `shown` while the
 * screen reads it, and `queued` from the swap until its flip is done; GL draws into one of the others.
 */
struct swapchain {
    const struct card *card;
    struct gbm_surface *surface;
    EGLSurface window;
    struct gbm_bo *shown, *queued;
    bool has_modifiers;
};

/* Makes its window current. Changes nothing on the screen. */
bool swapchain_init(struct swapchain *chain, const struct card *card, const struct screen *screen);
void swapchain_finish(struct swapchain *chain);

/* Waits for the GPU to finish the frame, and returns its KMS framebuffer, or 0. */
uint32_t swapchain_queue(struct swapchain *chain);
void swapchain_mark_shown(struct swapchain *chain);
