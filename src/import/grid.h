#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "util/box.h"

struct pixel {
    int x, y;
};

/* One byte for each pixel of a box on the page. Outside the box, it reads as 0. */
struct grid {
    struct box box;
    uint8_t *cells;
};

#define BOX_NONE ((struct box){INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN})
#define FOR_EACH_PIXEL(at, box)                                                      \
    for (struct pixel at = {(box).left, (box).top}; (at).y < (box).bottom; (at).y++) \
        for ((at).x = (box).left; (at).x < (box).right; (at).x++)

/* The sides come before the corners. */
extern const struct pixel pixel_neighbours[8];

static inline struct pixel pixel_add(struct pixel a, struct pixel b)
{
    return (struct pixel){a.x + b.x, a.y + b.y};
}

static inline struct pixel pixel_at(struct vec2 point)
{
    return (struct pixel){(int)floorf(point.x), (int)floorf(point.y)};
}

static inline struct vec2 pixel_centre(struct pixel at)
{
    return (struct vec2){(float)at.x + 0.5F, (float)at.y + 0.5F};
}

static inline bool box_holds(struct box box, struct pixel at)
{
    return at.x >= box.left && at.x < box.right && at.y >= box.top && at.y < box.bottom;
}

static inline struct box box_of_pixel(struct pixel at)
{
    return (struct box){at.x, at.y, at.x + 1, at.y + 1};
}

static inline struct box box_union(struct box a, struct box b)
{
    return (struct box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                        MAX(a.bottom, b.bottom)};
}

static inline struct box box_overlap(struct box a, struct box b)
{
    return (struct box){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                        MIN(a.bottom, b.bottom)};
}

static inline size_t box_area(struct box box)
{
    return (size_t)MAX(box.right - box.left, 0) * MAX(box.bottom - box.top, 0);
}

/* The pixel must be in the box. */
static inline uint8_t *grid_cell(const struct grid *grid, struct pixel at)
{
    return grid->cells + (size_t)(at.y - grid->box.top) * (grid->box.right - grid->box.left) +
           (at.x - grid->box.left);
}

static inline int grid_get(const struct grid *grid, struct pixel at)
{
    return box_holds(grid->box, at) ? *grid_cell(grid, at) : 0;
}

struct grid grid_create(struct box box);
struct grid grid_copy(const struct grid *grid);
void grid_finish(struct grid *grid);

/* Of the pixels that are not 0. */
size_t grid_count(const struct grid *grid);

/* Clears the set pixels that are connected to `seed`, corners included, and returns them as 255s. */
struct grid grid_take_region(struct grid *grid, struct pixel seed);

/* Distances are in fifths of a pixel, and stop at 255. */
#define GRID_STEP 5

/*
 * Takes a grid of 0s and 255s. Where `within` is set, which has the same box, it puts the distance to the
 * nearest 0. `outside` is the value beyond the box.
 */
void grid_measure(struct grid *distances, const struct grid *within, int outside);
