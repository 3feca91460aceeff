#pragma once

#include <cairo.h>

#include "import/mark.h"

/* These ask about the current path and clip of a cairo context, and answer in pixels of its surface. */
struct box outline_clip_box(cairo_t *cr);
struct box outline_fill_box(cairo_t *cr);
struct box outline_stroke_box(cairo_t *cr);

#define POINT_LIMIT 10000000

/*
 * One line for each subpath, with its points and width. Far outside `box`, the points are sparse.
 * It adds to `point_count`, and gives no lines once that is over the limit.
 */
GArray *outline_lines(cairo_t *cr, struct box box, size_t *point_count);
