#pragma once

#include "display/card.h"
#include "display/commit.h"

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

/* For the layout's screen. Changes nothing on it. */
bool swapchain_init(struct swapchain *chain, const struct card *card, const struct layout *layout);
void swapchain_finish(struct swapchain *chain);

/* Framebuffer 0 then draws into this chain. */
bool swapchain_bind(const struct swapchain *chain);

/* Waits for the GPU to finish the frame, and returns its KMS framebuffer, or 0. */
uint32_t swapchain_queue(struct swapchain *chain);

/* One of these follows each queued frame. */
void swapchain_mark_shown(struct swapchain *chain);
void swapchain_discard(struct swapchain *chain);
