#pragma once

#include <librsvg/rsvg.h>

#include "import/grid.h"

/*
 * Draws the page as large as it fits the room, and returns the drawing operations as a cairo script.
 * Logs why and returns NULL on failure.
 */
GByteArray *page_record(const char *path, RsvgHandle *svg, struct vec2 room_px, struct vec2 *size_px);
