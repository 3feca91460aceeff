#pragma once

#include <cairo.h>

#include "import/mark.h"

/* These ask about the current path and clip of a cairo context, and answer in pixels of its surface. */
struct box outline_clip_box(cairo_t *cr);
struct box outline_fill_box(cairo_t *cr);
struct box outline_stroke_box(cairo_t *cr);

/* One line for each subpath, with its points and width. Far outside `box`, the points are sparse. */
GArray *outline_lines(cairo_t *cr, struct box box);
