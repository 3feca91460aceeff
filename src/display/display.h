#pragma once

#include "display/card.h"
#include "display/screen.h"

/* One screen in one mode. It can be destroyed and made again while the card and its context live on. */
struct display;

enum submission { SUBMISSION_FAILED, SUBMISSION_SHOWN, SUBMISSION_PENDING };

/*
 * The screen changes only with the first frame. NULL on failure. Here and below, `neighbour` is the card's
 * other display, if any, which is left undisturbed.
 */
struct display *display_create(struct card *card, const struct screen *screen,
                               const struct display *neighbour, struct problem *problem);
void display_destroy(struct display *display);

const struct screen *display_screen(const struct display *display);

/* False if the screen, as just found, needs a new display: another connector or mode, or a bad link. */
bool display_suits(const struct display *display, const struct screen *screen);

/* Framebuffer 0 then draws for this screen. If that fails, so will the submission. */
void display_bind(const struct display *display);

/*
 * Sends what was drawn to the screen. Draw nothing more while a flip is pending. card_read_flips() puts that
 * flip in `landing`, which must last as long as the card.
 */
enum submission display_submit(struct display *display, const struct display *neighbour, struct flip *landing,
                               struct problem *problem);
void display_note_flip(struct display *display);
