#pragma once

#include <stdint.h>

/* sRGB, four bytes a pixel, top row first. Alpha is ignored. */
struct image {
    int width_px, height_px;
    const uint8_t *rgba;
};
