#pragma once

/* What the basin's C and GLSL must agree on. The structs fill std140 blocks, as those of layout.h do. */
#include "shaders/layout.h"

#define BASIN_GROUP 8 /* invocations along a side, in passes that share nothing */

#define BASIN_BUFFER_FACES 0
#define BASIN_BUFFER_EQUATIONS 1
#define BASIN_BUFFER_PRESSURE 2
#define BASIN_BUFFER_OUT 1

#define BASIN_SAMPLER_VELOCITY 0
#define BASIN_SAMPLER_WIND 1
#define BASIN_SAMPLER_MAP 1
#define BASIN_SAMPLER_LIGHTING 2
#define BASIN_SAMPLER_VIEW 3
#define BASIN_SAMPLER_INK 6
#define BASIN_SAMPLER_KEPT 7
#define BASIN_IMAGE_OUT 0

/* The solver. A group takes a square tile, which must halve to one cell by the first folded level. */
#define SOLVER_GROUP 128
#define SOLVER_TILE 32
#define SOLVER_HALO 4
#define SOLVER_HALF_SWEEPS 6
#define SOLVER_SIDE_LIMIT (SOLVER_TILE * SOLVER_TILE)
#define SOLVER_LEVEL_LIMIT 11
#define SOLVER_FOLDED_CELLS 1365 /* 32 squared and all above it, at 12 bytes: just under 16 KiB */

struct solver_level {
    int width, height;
    int first; /* cell, in the buffers that hold all levels */
    int unused;
};

struct solver_params {
#ifdef GL_ES
    solver_level levels[SOLVER_LEVEL_LIMIT];
#else
    struct solver_level levels[SOLVER_LEVEL_LIMIT];
#endif
    int folded; /* the first level that one group solves alone */
    int last;   /* the level of one cell */
    int half_sweeps;
    int unused_a;
};

/* The water counts in cells and seconds. */
#define OBSTACLE_LIMIT 64
#define TREMOR_WAVES 8

/* All that a finger covered during one step. */
struct obstacle {
    VEC2 from, to;
    VEC2 velocity;
    float radius;
    float unused;
};

struct wave {
    VEC2 number; /* radians a cell */
    float phase;
    float stream; /* the height of its stream function */
};

struct water_params {
    VEC2 wind_gain; /* a step, for each mm/s squared */
    float step_s;
    float kept;       /* a step, against the basin's floor */
    float blur;       /* viscosity: the share of its neighbours that a face takes in a step... */
    float blur_reach; /* ...and how far away they are */
    float swirl;      /* vorticity confinement, a step */
    float fastest;
    int obstacle_count, wave_count;
    int unused_a, unused_b;
#ifdef GL_ES
    wave waves[TREMOR_WAVES];
    obstacle obstacles[OBSTACLE_LIMIT];
#else
    struct wave waves[TREMOR_WAVES];
    struct obstacle obstacles[OBSTACLE_LIMIT];
#endif
};

#define METER_GROUPS 16

struct meter_sums {
    VEC2 ink;
    float divergence, divergence2;
    float speed2, top_speed2;
    float open_cells;
    float unused;
};

/* The film of ink counts in pixels. An ink's amount, 0 to 1, hides up to this much of the light, in sRGB. */
#define DENSE_COVER 0.92F
#define LIGHT_COVER 0.5F
#define COVER_GAMMA 2.2F
#define FILM_LEVELS 2048 /* 16-bit floats hold these exactly, however a GPU rounds */
#define MAP_PER_CELL 2
#define DROP_LIMIT 12

/* Areas are squares of radii. */
struct drop {
    VEC2 centre;
    VEC2 ink;
    float area;      /* that is not in the ink's texture yet */
    float step_area; /* that it gained in the last step */
    float spread;    /* all that it has, as a share of what it will have */
    float per_area;  /* that share, for each unit of area */
    float seed;
    float ripple_radius, ripple_height;
    float settling_area;
};

struct film_params {
    VEC2 picture; /* size */
    VEC2 pixel_uv;
    VEC2 cell;                  /* in pixels */
    VEC2 map_scale, map_origin; /* from pixels to the map's and the view's coordinates */
    VEC2 dense_cover;           /* in red and blue */
    VEC2 map_weights;           /* 1 for whichever of its shifts leads to the ink's texture */
    float pixel_mm;
    float step_s;
    float settling_weight; /* 0 while the second shift is out of use, and otherwise 1 */
    float cleared;         /* to be taken off the ink in the texture */
    int drop_count;
    int view;
    int first_row;
    int unused_a, unused_b, unused_c;
#ifdef GL_ES
    drop drops[DROP_LIMIT];
#else
    struct drop drops[DROP_LIMIT];
#endif
};

struct fleck {
    VEC2 at; /* pixels */
    float angle;
    float size; /* 0 to 1, as it surfaces */
};
