#pragma once

#include "gpu/texture.h"

/* What the step is measured against. */
struct yardsticks {
    int current;
    struct gpu_texture axial[2], diagonal[2], resting[2], inks[2][2], velocity, paper;
    struct gpu_texture copies[2];
    GLuint flow_program, ink_program, copy_program;
};

void yardsticks_init(struct yardsticks *sticks, int width, int height);
void yardsticks_finish(struct yardsticks *sticks);

/* Plain lattice Boltzmann: a flow pass, then one pass for each ink, on every cell. */
void yardsticks_baseline_step(struct yardsticks *sticks);
void yardsticks_copy_step(struct yardsticks *sticks);
