#pragma once

#include <librsvg/rsvg.h>

#include <stdbool.h>

#include "util/vec2.h"

struct page {
    struct vec2 size_px;
    double scale; /* that librsvg must be given, beyond its own */
};

/* Makes the drawing's page as large as fits the room. False if it has no area. */
bool page_fit(struct page *page, RsvgHandle *svg, struct vec2 room_px);
