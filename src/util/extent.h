#pragma once

#include "util/maths.h"

struct extent {
    int width_px, height_px;
};

static inline struct extent extent_turned(struct extent extent, int rotation_deg)
{
    return rotation_deg % 180 ? (struct extent){extent.height_px, extent.width_px} : extent;
}

static inline struct extent extent_at_width(struct extent extent, int width_px)
{
    return (struct extent){width_px, (int)lroundf((float)width_px * extent.height_px / extent.width_px)};
}
