#pragma once

#include "../unit/support.h"
#include "sim/lattice.h"

/* Runs the tests in a headless context. Without one the program counts as skipped. */
int run_on_gpu(const struct CMUnitTest *tests, size_t count);

/* Prints the figure, so that a run shows how much room each check has. */
#define assert_between(value, low, high) check_between(#value, value, low, high, __FILE__, __LINE__)
void check_between(const char *name, double value, double low, double high, const char *file, int line);

/* One cell, where 1 is soaked paper or ink at full strength. */
struct cell {
    double rho, surface;
    double momentum_x, momentum_y;
    double dense, light; /* still mobile */
    double fixed_dense, fixed_light;
    int owner;
};

struct cells {
    int width, height;
    struct cell *at;
};

static inline struct cell *cell_at(const struct cells *cells, int x, int y)
{
    return &cells->at[y * cells->width + x];
}

/* The caller frees `at`. */
struct cells cells_read(const struct lattice *lattice);

/* All but the fixed ink. */
void cells_write(const struct lattice *lattice, const struct cells *cells);

struct cell cells_total(const struct lattice *lattice);

/* Whether two textures of one size and format hold the same bits. */
bool textures_match(const struct gpu_texture *a, const struct gpu_texture *b);

/* A lattice of featureless paper, stepped everywhere. */
struct plain {
    struct lattice lattice;
    struct tile_set tiles;
    int64_t ticks;
};

void plain_init(struct plain *plain, struct lattice_spec spec, uint16_t pore);
void plain_finish(struct plain *plain);
void plain_run(struct plain *plain, int ticks, int steps_per_tick);
