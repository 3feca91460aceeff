#pragma once

/*
 * What C and GLSL must agree on. Both compile this file.
 * The structs fill std140 uniform blocks: pairs come first, and sizes are multiples of 16 bytes.
 */
#ifdef GL_ES
#define VEC2 vec2
#else
#include "util/vec2.h"
#define VEC2 struct vec2
#endif

/* Passes visit square tiles of cells or pixels. Sets of them are kept as patches, with a bit for each tile.
 */
#define TILE 8
#define PATCH 4       /* tiles along a side */
#define GROUP_SIZE 64 /* invocations */
#define PATCH_BITS(left, top, right, bottom) \
    (((1 << (right)) - (1 << (left))) * (0x1111 & ((1 << PATCH * (bottom)) - (1 << PATCH * (top)))))

#define SHADE_REACH_CELLS 2 /* how far beyond a cell its ink can show */

#define BLOCK_PARAMS 0
#define BLOCK_DABS 1
#define BUFFER_TILES 0
#define BUFFER_CENSUS 1

#define SAMPLER_FLOW 0
#define SAMPLER_FIXED 2
#define SAMPLER_WASH 3
#define SAMPLER_STAIN 4
#define SAMPLER_PAPER 5
#define SAMPLER_PORES 6
#define SAMPLER_NOISE 7
#define SAMPLER_PICTURE 8
#define SAMPLER_WIND 9
#define SAMPLER_TILES 1

/* GLES 3.1 promises a pass only four images and buffers together. */
#define IMAGE_FLOW 0
#define IMAGE_SPARE_FLOW 1
#define IMAGE_FIXED 2
#define IMAGE_WASH 3
#define IMAGE_STAIN 0
#define IMAGE_PICTURE 0

/* Whole quanta make every flux equal and opposite on any GPU. */
#define WATER_QUANTA 16384 /* in a cell of soaked paper */
#define INK_QUANTA 8192    /* in that much water at full strength */
#define MOMENTUM_QUANTA 16 /* to a quantum of water moving one cell a step */
#define PASS_QUANTA 128    /* in paper that does not resist at all */
#define PIN_QUANTA 48      /* in a threshold of soaked paper */
#define PIN_LIMIT 63
#define PUSH_QUANTA 31 /* in the hardest push */
#define OWNER_LIMIT 63

/* Optical depth at full strength. */
#define DENSE_ABSORBANCE 9.0F
#define LIGHT_ABSORBANCE 1.5F

/*
 * A flow texel, from the low bits up:
 *   x  water in the sheet (15), water on it (17)
 *   y  momentum x, y (16 each, signed)
 *   z  mobile dense ink, light ink (16 each)
 *   w  pass (8), pin (6), push x, y (6 each, signed), the stroke that wetted the cell (6)
 * Water crosses a link only if both ends have such an owner.
 */
#define RHO_BITS 15
#define PIN_SHIFT 8
#define PUSH_SHIFT 14
#define PUSH_BITS 6
#define OWNER_SHIFT 26

#define RUNNING_PERIOD_S 0x10000 /* of the time that ink is stamped with */

#define NOISE_SIZE 256
#define PAPER_SIGMAS 4 /* a paper channel spans this many standard deviations each way */

#ifdef GL_ES
const vec2 ABSORBANCE = vec2(DENSE_ABSORBANCE, LIGHT_ABSORBANCE);
#endif

struct step_params {
    VEC2 force;    /* on water in the sheet, cells a step squared */
    VEC2 drift;    /* of standing water, cells a step */
    VEC2 mobility; /* each pair is dense ink, light ink */
    VEC2 settling; /* a tick */
    int width, height;
    int before_x, before_y, after_x, after_y; /* the cells beyond the first and the last */
    float omega;
    float lid_speed;
    float push_speed; /* cells a step for each quantum */
    float push_kept;  /* a tick */
    float levelling;  /* of standing water */
    float mixing;
    float seep;                         /* a tick */
    float evaporation, rim_evaporation; /* quanta a tick */
    float dither; /* 0 to 1, and even over many ticks, so that slow rates survive rounding */
    int running_s;
    int advances; /* whether the front may move in this tick */
    int unused_a, unused_b;
};

struct census_params {
    VEC2 lattice, picture; /* sizes */
    VEC2 wraps;            /* 1 along an axis whose edges are periodic */
    int margin;            /* cells */
    int first_picture_patch;
};

/* Where the brush is at one moment. */
struct tip {
    VEC2 centre_mm;
    VEC2 heading; /* of the hairs, which do not turn round when the brush doubles back */
    VEC2 squash;  /* along the footprint's long axis; its square is 1 - width / length */
    float radius_mm;
    float travelled_mm;
    float dryness; /* the share of the hairs that miss the paper */
    float water;   /* laid on each part of the paper that it reaches */
    float dense, light;
};

/* The brush moves from one tip to the next. */
struct dab {
#ifdef GL_ES
    tip from, to;
#else
    struct tip from, to;
#endif
    VEC2 push;    /* no longer than 1 */
    VEC2 soft_mm; /* how wide the edge of the stain is, at each tip */
    VEC2 unused;
    float soak; /* more water under the whole footprint, for the time that it took */
    float side;
    float hair_seed; /* 0 to 1 */
    int owner;
    int is_wash;
    float body_mm; /* while the brush lands, the radius that it will have */
};

#define DAB_BATCH 96 /* a tile names its dabs in three words of bits */

#define FOOTPRINT_RAGGED_MM 0.22F /* the most that the paper's tooth moves its edge */
#define SOFT_EDGE_REACH 1.6F      /* how far inside the footprint a soft edge ends, in its widths */

struct touch_params {
    VEC2 pixel_mm;
    VEC2 cell_mm;
    VEC2 stain_share;  /* of a wet brush's ink, which fixes where it lands */
    int width, height; /* of the lattice */
    float pour_inset_cells, pour_ragged_cells;
    float unused_a, unused_b;
};

struct shade_params {
    VEC2 picture;  /* size */
    VEC2 pixel_uv; /* in the wash */
    VEC2 cell_uv;
    VEC2 sharpness;         /* of each ink's front */
    float paper_light;      /* the green of bare paper, in linear light */
    float paper_r, paper_b; /* its red and blue over its green, in sRGB */
    float tint_r, tint_b;   /* what those gain as ink turns it black */
    float grain;
    float fibre_paleness;
    float pixel_mm;
    int view;
    int unused_a, unused_b, unused_c;
};

struct present_params {
    VEC2 picture_across, picture_down, picture_origin; /* of the viewport, in the picture */
    VEC2 breath_phase;
    float breath_depth;
    float y_sign;
    float unused_a, unused_b;
};

#define PRESENT_MESH 12 /* quads along each side */

#define DEBUG_VELOCITY 1
#define DEBUG_WATER 2
#define DEBUG_DENSE 3
#define DEBUG_LIGHT 4
#define DEBUG_PAPER 5
#define DEBUG_TILES 6
