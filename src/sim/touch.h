#pragma once

#include "sim/lattice.h"
#include "sim/model.h"

/* Gathers dabs, and lays them on the sheet in batches. */
struct touch {
    struct gpu_texture stain; /* ink that fixed at once, at the picture's resolution */
    struct gpu_texture noise;
    struct touch_params params;
    float softening; /* the widest edge of a stain, as a share of its radius */
    struct dab dabs[DAB_BATCH];
    int count;
    uint64_t clear_owners; /* a bit for each whose stroke brought no ink */
    int running_s;         /* when they were made */
    struct tile_set pixels, cells;
    struct gpu_block params_block, dabs_block;
    struct tile_program stain_program, pour_program;
};

/* Logs why it fails. Finish it either way. */
bool touch_init(struct touch *touch, const struct model *model);
void touch_finish(struct touch *touch);

/* Returns the cells that it may wet. Lay the batch before it passes DAB_BATCH. */
struct box touch_add(struct touch *touch, const struct dab *dab);
void touch_lay(struct touch *touch, const struct lattice *lattice, const struct gpu_texture *paper);
