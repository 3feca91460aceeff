#pragma once

/* What the air's C and GLSL must agree on, under the rules of layout.h. */
#include "shaders/layout.h"

#define AIR_DIRECTIONS 19
#define AIR_UNIT_MM_S 4000.0F /* what one cell a step stands for */
#define AIR_FASTEST 0.3F      /* cells a step */

#define AIR_WALL 0
#define AIR_OPEN 1
#define AIR_PERIODIC 2

#define BUFFER_AIR 0
#define BUFFER_NEXT_AIR 1
#define BUFFER_COLUMNS 2
#define BUFFER_BEADS 0
#define BUFFER_SIGHTING 1
#define IMAGE_WIND 0
#define IMAGE_RUN_STAIN 1

struct wind_params {
    VEC2 draught;     /* cells a step, on average */
    VEC2 swell_phase; /* of the two trains of swells that ride on it */
    int width, height, layers;
    int sides;
    float omega;
    float drag; /* the share of its difference from the draught that air loses in a step */
    float swell;
    float unused_a;
};

/* What a hand or a gust does to the lower half of one column of cells. */
struct air_column {
    VEC2 velocity; /* cells a step */
    float grip;    /* 1 holds the air at that velocity, as a solid does */
    float gust;    /* 0 to 1. Ink is blown only where this is not 0. */
};

#define BEAD_LIMIT GROUP_SIZE
#define BEAD_STRIDE_MM 3.0F /* in a tick, at most */
#define BEAD_REACH_MM 6.0F  /* from its path to anything that it wets or drains */
#define BEAD_SIGHTINGS 3    /* a new bead lies still for this many ticks, so that the CPU can see it first */
#define BEAD_WORDS 20

struct run_params {
    VEC2 sheet_mm, cell_mm, pixel_mm;
    VEC2 gust_low_mm, gust_high_mm; /* the corners of a box around all gusts */
    int seed;                       /* new each tick */
    int width, height;              /* of the lattice */
    float pixels_a_cell;
    int unused_a, unused_b;
};
