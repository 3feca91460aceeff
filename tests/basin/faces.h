#pragma once

#include "basin/solver.h"

/* A solver's faces, in ordinary memory. */
struct face {
    float u, v;
    float left_open, top_open;
};

struct faces {
    int width, height; /* in cells */
    struct face *all;  /* the caller frees it */
};

static inline struct face *face_at(const struct faces *faces, int x, int y)
{
    return &faces->all[y * (faces->width + 1) + x];
}

/* Takes a point in cells, and a context. */
typedef struct vec2 velocity_field(struct vec2 at, void *context);

/* In a closed basin with no obstacles. */
struct faces faces_of(int width, int height, velocity_field *field, void *context);

/* White noise, from a struct random. */
velocity_field rough_field;

/* Jets and broad swells, for a basin whose width is the float given. */
velocity_field stirred_field;

struct faces faces_read(const struct solver *solver);

/* To the buffer alone, and to the texture alone. */
void faces_write(const struct faces *faces, const struct solver *solver);
void faces_write_texture(const struct faces *faces, const struct gpu_texture *velocity);

/* Root mean square over the cells that hold water, less the mean. It is worked out on the CPU. */
double solver_divergence(const struct solver *solver);
