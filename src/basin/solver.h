#pragma once

#include "basin/pass.h"
#include "gpu/block.h"

/* Makes a velocity on a staggered grid free of divergence, by multigrid. */
struct solver {
    int width, height;           /* in cells, up to SOLVER_SIDE_LIMIT */
    GLuint faces;                /* what it works on; basin_faces.glsl has the layout */
    struct gpu_texture velocity; /* the same after each cycle, in 16 bits */
    GLuint equations, pressure;
    struct solver_params params;
    struct gpu_block params_block;
    GLuint gather_program, fold_program, refine_program, subtract_program;
};

/* Logs why it fails. Finish it either way. */
bool solver_init(struct solver *solver, int width, int height);
void solver_finish(struct solver *solver);

/* Each leaves about a fifteenth of the divergence that it found. */
void solver_cycle(const struct solver *solver);

/* The effort for the coming steps, given the divergence a second before and after a step of so many cycles.
 */
int solver_cycles_needed(int cycles, double before, double after);
