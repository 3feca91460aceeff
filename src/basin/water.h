#pragma once

#include "basin/solver.h"
#include "util/random.h"

/* In cells and seconds. */
struct water_spec {
    int width, height;
    float step_s;
    float viscosity;
    float drag; /* of the floor: the share of its speed that the water loses in a second */
    float fastest;
    bool swirls;
};

/* The surface of the water, as a flat liquid that cannot be squeezed. */
struct water {
    struct solver solver;
    struct water_params params; /* set the obstacles and the swirl before each step */
    struct gpu_block params_block;
    GLuint advect_program;
};

/* Logs why it fails. Finish it either way. */
bool water_init(struct water *water, const struct water_spec *spec);
void water_finish(struct water *water);

/* The next step adds a faint current of eddies, from about `size` cells across down to a tenth of that. */
void water_tremble(struct water *water, struct random *random, float size, float speed);

/* All of a step but its projection. With a wind, the water gains `wind_gain` times its square; it may be
 * NULL. */
void water_advect(struct water *water, const struct gpu_texture *wind, struct vec2 wind_gain);
