#pragma once

#include "display/card.h"
#include "display/screen.h"

/* One screen in one mode. It can be destroyed and made again while the card and its context live on. */
struct display;

enum submission { SUBMISSION_FAILED, SUBMISSION_SHOWN, SUBMISSION_PENDING };

/* Framebuffer 0 then draws for this screen, which changes only with the first frame. NULL on failure. */
struct display *display_create(struct card *card, const struct screen *screen, struct problem *problem);
void display_destroy(struct display *display);

const struct screen *display_screen(const struct display *display);

/* False if the screen, as just found, needs a new display: another connector or mode, or a bad link. */
bool display_suits(const struct display *display, const struct screen *screen);

/* Sends what was drawn to the screen. Draw nothing more while a flip is pending. */
enum submission display_submit(struct display *display, struct problem *problem);

/* Call when the card's descriptor is readable, with NULL if there is no display. True if a flip ended. */
bool display_read_flip(struct display *display, struct card *card, struct flip *flip);
