#pragma once

#include "gpu/program.h"
#include "gpu/texture.h"
#include "shaders/basin_layout.h"

/* The basin's shaders, and what running any of them takes. */
extern const struct shader_source shader_basin_advect_comp, shader_basin_drift_comp, shader_basin_fold_comp,
    shader_basin_gather_comp, shader_basin_meter_comp, shader_basin_gold_comp, shader_basin_gold_frag,
    shader_basin_gold_vert, shader_basin_keep_comp, shader_basin_light_comp, shader_basin_print_comp,
    shader_basin_refine_comp, shader_basin_settle_comp, shader_basin_shade_comp, shader_basin_subtract_comp,
    shader_basin_view_comp;

/* Runs the current program over a grid, with a group to each square of that side. Later passes see what it
 * stored. */
void pass_dispatch(int width, int height, int side);

/* With an invocation for each point. */
void pass_run(GLuint program, int width, int height);
void pass_fill(GLuint program, const struct gpu_texture *target);

/* `contents` may be NULL. */
GLuint pass_buffer(size_t size, const void *contents, GLenum usage);
void pass_bind(int binding, GLuint buffer);

/* For 16-bit floats, which not every GPU can draw to. */
void pass_zero(const struct gpu_texture *texture);
