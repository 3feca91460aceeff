#pragma once

#include <stdbool.h>

#include "util/vec2.h"

/* Where a frame goes. The sheet is turned, then shown whole and centred. */
struct output {
    unsigned framebuffer; /* 0 is the current window surface; any other gets its top row first */
    int width_px, height_px;
    int rotation_deg; /* clockwise: 0, 90, 180 or 270 */
    bool breathes;
    bool is_live; /* another frame follows at once, so some work may wait for it */
};

/* From the output as a touch panel sees it, (0, 0) at its top left and (1, 1) at its bottom right, to mm. */
struct affine output_to_sheet(const struct output *output, struct vec2 sheet_mm);

/* The way back through such a map. */
struct vec2 output_place_of(const struct affine *to_sheet, struct vec2 at_mm);

/* How much of the output's width and height the sheet fills. */
struct vec2 output_sheet_share(const struct output *output, struct vec2 sheet_mm);

/* From the turned sheet to the upright one, both as unit squares. */
struct affine output_unturn(int rotation_deg);
