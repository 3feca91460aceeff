#pragma once

#include "display/screen.h"

/* These return 0 or a negative errno. */

/* What a card is to show. All else on it is switched off, but for `spared`, which is left as it is. */
struct layout {
    struct screen screen; /* zeros for none */
    uint32_t framebuffer_id;
    struct screen spared; /* likewise */
};

/* Blocks until it is so. */
int commit_modeset(int card_fd, const struct layout *layout);
int commit_test(int card_fd, const struct layout *layout);

/* Returns at once. The card's descriptor delivers `user_data` in an event when the flip is done. */
int commit_flip(int card_fd, uint32_t plane_id, uint32_t fb_property_id, uint32_t framebuffer_id,
                void *user_data);
