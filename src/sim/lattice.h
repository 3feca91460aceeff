#pragma once

#include "gpu/block.h"
#include "gpu/texture.h"
#include "gpu/tile_set.h"
#include "settings/settings.h"
#include "shaders/layout.h"

struct lattice_spec {
    int width, height;
    enum edge_kind edges_x, edges_y;
    const uint16_t *pores;   /* one for each cell; read only by lattice_init */
    struct step_params step; /* the lattice fills in its own size and edges */
};

/* The water and ink of every cell. A ghost column and row after the last stand for what lies beyond the
 * edges. */
struct lattice {
    int width, height;
    struct step_params step;
    int current;
    struct gpu_texture flow[2];   /* where tau is not 1, as many rows again below hold the stress */
    struct gpu_texture fixed_ink; /* dense, light, and the running time at which the cell was last wet */
    struct gpu_texture wash;
    struct gpu_texture pores;
    const struct gpu_texture *wind; /* NULL in still air */
    struct gpu_block params;
    GLuint blank_program;
    struct tile_program fast_program, slow_program;
};

/* Logs why it fails. Finish it either way. */
bool lattice_init(struct lattice *lattice, const struct lattice_spec *spec);
void lattice_finish(struct lattice *lattice);

/* Makes drying follow the air's lowest layer. Logs why it fails. */
bool lattice_feel_wind(struct lattice *lattice, const struct gpu_texture *wind);

void lattice_blank(struct lattice *lattice);

struct tick {
    int64_t number; /* from the start, skipped ones too */
    int steps;
    bool advances; /* whether the front may move */
};

void lattice_tick(struct lattice *lattice, struct tile_set *tiles, struct tick tick);

static inline const struct gpu_texture *lattice_flow(const struct lattice *lattice)
{
    return &lattice->flow[lattice->current];
}
