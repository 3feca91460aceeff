#pragma once

#include <stdbool.h>

#include "util/vec2.h"

/* Cells or pixels from the first up to, but not including, the second. */
struct box {
    int left, top, right, bottom;
};

static inline struct box box_grow(struct box box, int margin)
{
    return (struct box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline struct box box_move(struct box box, int x, int y)
{
    return (struct box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

static inline struct box box_clip(struct box box, int width, int height)
{
    return (struct box){clampi(box.left, 0, width), clampi(box.top, 0, height), clampi(box.right, 0, width),
                        clampi(box.bottom, 0, height)};
}

static inline bool box_is_empty(struct box box)
{
    return box.left >= box.right || box.top >= box.bottom;
}

/* The smallest box that holds the rectangle between two corners, on a grid with `scale` points to the unit.
 */
static inline struct box box_around(struct vec2 low, struct vec2 high, struct vec2 scale)
{
    return (struct box){(int)floorf(low.x * scale.x), (int)floorf(low.y * scale.y),
                        (int)ceilf(high.x * scale.x), (int)ceilf(high.y * scale.y)};
}

/* The points of a grid that lie in a square about a place. */
static inline struct box box_near(struct vec2 centre_mm, float reach_mm, struct vec2 pitch_mm)
{
    return box_around((struct vec2){centre_mm.x - reach_mm, centre_mm.y - reach_mm},
                      (struct vec2){centre_mm.x + reach_mm, centre_mm.y + reach_mm},
                      (struct vec2){1 / pitch_mm.x, 1 / pitch_mm.y});
}
