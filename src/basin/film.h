#pragma once

#include "basin/pass.h"
#include "gpu/block.h"
#include "gpu/tile_set.h"

/* A pass over all pixels, and the same again near the drops. */
struct film_program {
    GLuint everywhere;
    struct tile_program near_drops;
};

/* How the ink lay at one moment. */
struct film_moment {
    struct film_params params;
    int map, view;
};

/* The ink that floats on the water. */
struct film {
    const struct gpu_texture *velocity; /* borrowed */
    struct gpu_texture ink, spare_ink;  /* dense and light, as they lay when it last settled */
    struct gpu_texture maps[3];         /* how the water has moved since */
    struct gpu_texture views[2], lighting;
    struct film_params params;
    int map, view;
    bool has_view;  /* for the present map and drops */
    double cleared; /* and not yet taken off the texture */

    bool is_settling;
    struct film_moment settling; /* the spare texture has it as far as its first_row */
    float settled_share;

    struct tile_set near_drops;
    struct gpu_block params_block;
    GLuint drift_program, light_program, view_program;
    struct film_program settle_program, shade_program;
};

/* `look` gives the picture's size, pixel_mm, step_s, dense_cover and view. Logs why it fails. Finish it
 * either way. */
bool film_init(struct film *film, const struct gpu_texture *velocity, const struct film_params *look);
void film_finish(struct film *film);

/* One step of the water. */
void film_drift(struct film *film);

/* Takes that much more off both inks. */
void film_clear_by(struct film *film, double amount);

/* Settling works the map, the drops and the clearing into the ink's texture. It may be spread over many
 * steps. */
void film_begin_settling(struct film *film);
void film_settle_further(struct film *film, float share);
void film_settle(struct film *film);

/* What settling would give, in a texture that lasts until the next step. The film stays as it is. */
const struct gpu_texture *film_as_it_floats(struct film *film);

/* Forgets the drops, the map and any settling. */
void film_abandon(struct film *film);

void film_shade(struct film *film, const struct gpu_texture *picture);

/* For any pass that includes basin_film.glsl. */
void film_bind(struct film *film);
