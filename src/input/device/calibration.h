#pragma once

#include <stdbool.h>

#include "util/vec2.h"

/* A calibration takes a place on a panel to the place on the screen under it. Both are unit squares. */
#define CALIBRATION_AS_MOUNTED ((struct affine){.xx = 1, .yy = 1})

/* The map that best takes each touch to its target. False if none comes near them all: a touch went astray.
 */
bool calibration_fit(const struct vec2 *touches, const struct vec2 *targets, int count, struct affine *map);
