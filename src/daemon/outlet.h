#pragma once

#include "display/display.h"

/* The way to whichever screen is there now. It says what changes, once, in the log and to systemd. */
struct outlet {
    const struct display_settings *settings;
    struct card *card;       /* NULL until a screen is first seen; then kept, for the sheet lives on it */
    struct display *display; /* NULL while there is no screen */
    struct problem last_said;
};

enum outlet_change {
    OUTLET_SAME,
    OUTLET_NEW_DISPLAY, /* or none any more */
    OUTLET_BROKEN,      /* the card cannot draw; the log says why */
};

/* Looks for the screen. `probes` asks the monitors themselves, which is slow. */
enum outlet_change outlet_refresh(struct outlet *outlet, bool probes);

/* On failure the display is dropped. */
enum submission outlet_submit(struct outlet *outlet);

/* The next refresh makes a new one. */
void outlet_drop_display(struct outlet *outlet, const char *reason);

void outlet_finish(struct outlet *outlet);
