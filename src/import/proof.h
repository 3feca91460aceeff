#pragma once

#include <cairo.h>

#include "import/mark.h"

/*
 * A picture on which cairo draws one operation at a time. Reading it back settles fill rules, clips, masks,
 * dashes and gradients, so nothing here needs to know about them.
 */
struct proof {
    cairo_surface_t *image;
    uint32_t *pixels; /* premultiplied ARGB */
    struct box box;
    size_t area_px, point_count; /* read so far, which time and memory follow */
};

void proof_init(struct proof *proof, int width_px, int height_px);
void proof_finish(struct proof *proof);

/* Each adds to `marks` what `cr` has just drawn, and returns the box that it looked at. */
struct box proof_read_fill(struct proof *proof, cairo_t *cr, GArray *marks);
struct box proof_read_stroke(struct proof *proof, cairo_t *cr, GArray *marks);

/* What was drawn is a stand-in for `group`, opaque around each of its marks. They move to `marks`. */
void proof_read_group(struct proof *proof, cairo_t *cr, GArray *group, GArray *marks);

void proof_wipe(struct proof *proof, struct box box);
