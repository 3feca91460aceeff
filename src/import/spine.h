#pragma once

#include <glib.h>
#include <stdbool.h>

#include "util/vec2.h"

/* The centre line of a stroke, in even steps. */
struct spine {
    struct vec2 *points;
    int last; /* the index of the last point, at least 1 */
    float step_px, width_px;
};

/* `points` is a polyline of struct vec2, with one point or more. */
struct spine spine_create(const GArray *points, float width_px);
void spine_finish(struct spine *spine);

/* The unit direction over about a width either side of a point. */
struct vec2 spine_heading(const struct spine *spine, int index);

/* The unit direction away from the inside of a turn. */
struct vec2 spine_outward(const struct spine *spine, int index);

/* The first sharp turn after a point, or else the last point. */
int spine_next_corner(const struct spine *spine, int index);

static inline float spine_widths(const struct spine *spine, int steps)
{
    return (float)steps * spine->step_px / spine->width_px;
}
