#pragma once

/* What fading and its shader agree on. */

/* A visit of strength 1 takes this share of the ink's darkness, and then this much. */
#define FADE_SHARE 0.025F
#define FADE_FLOOR 0.0063F
#define FADE_VISITS 65.0F /* after which the blackest ink is gone */

#define SAMPLER_PLOTS SAMPLER_TILES

struct fade_params {
    VEC2 point_uv;    /* in the plots */
    VEC2 point_cells; /* in the lattice */
    int width;
    int top, bottom; /* the rows to visit */
    int running_s, grace_s;
    float strength;
    int unused_a, unused_b;
};
