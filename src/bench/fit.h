#pragma once

#include <stdbool.h>

#include "settings/settings.h"
#include "util/extent.h"

/* How finely a machine can paint and still keep its screen's pace. */
struct fit {
    struct extent picture;
    int lattice_width;
};

/* A crowd's passes, timed at one size. */
struct pace {
    double touch_ms, shade_ms; /* for each million pixels of the picture */
    double step_ms;            /* for each million cells */
    double present_ms;
};

/* Takes a few frames' time, after building a small sheet. Logs why it fails. */
bool fit_measure(struct pace *pace, struct extent screen);

/*
 * The finest picture and lattice at which a crowd's frames fit. Whichever the settings name is kept, and a
 * NULL pace is a machine with time to spare. `screen` is upright: turned as the sheet is.
 */
struct fit fit_choose(const struct pace *pace, const struct settings *settings, struct extent screen,
                      double refresh_hz);
