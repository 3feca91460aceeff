#pragma once

#include "display/screen.h"

/* These return 0 or a negative errno. */

/* Shows the framebuffer on the screen and switches everything else on the card off. Blocks until it is so. */
int commit_modeset(int card_fd, const struct screen *screen, uint32_t framebuffer_id);
int commit_test(int card_fd, const struct screen *screen, uint32_t framebuffer_id);

/* Returns at once. The card's descriptor delivers `user_data` in an event when the flip is done. */
int commit_flip(int card_fd, uint32_t plane_id, uint32_t fb_property_id, uint32_t framebuffer_id,
                void *user_data);
