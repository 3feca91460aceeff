#pragma once

#include "sim/lattice.h"
#include "sim/model.h"

/* Gathers dabs, and lays them on the sheet in batches. */
struct touch {
    struct gpu_texture stain; /* ink that fixed at once, at the picture's resolution */
    struct gpu_texture noise;
    struct touch_params params;
    struct dab dabs[DAB_BATCH];
    int count;
    struct tile_set pixels, cells;
    struct gpu_block params_block, dabs_block;
    GLuint stain_program, pour_program;
};

/* What a dab can reach. */
struct touched {
    struct box pixels;
    struct box cells; /* empty for a dry brush */
};

/* Logs why it fails. Finish it either way. */
bool touch_init(struct touch *touch, const struct model *model);
void touch_finish(struct touch *touch);

/* Lay the batch before it passes DAB_BATCH. */
struct touched touch_add(struct touch *touch, const struct dab *dab);
void touch_lay(struct touch *touch, const struct lattice *lattice, const struct gpu_texture *paper);
