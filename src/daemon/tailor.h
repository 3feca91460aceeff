#pragma once

#include "bench/fit.h"

/* Knows how fast one GPU is on one screen. All zeros knows nothing yet. */
struct tailor {
    bool is_measured;
    struct pace pace;
};

/*
 * The picture and lattice for an upright screen on the current GPU. Measuring takes a moment, so the result
 * is kept in the cache folder.
 */
struct fit tailor_fit(struct tailor *tailor, const struct settings *settings, struct extent screen);
