#pragma once

#include "sim/lattice.h"
#include "sim/model.h"

#define CENSUS_EVERY_TICKS 4

/* One place, as tiles of the lattice and as the tiles of the picture that show them. */
struct region {
    struct tile_set cells, pixels;
};

struct wet_tiles {
    struct region active; /* all that the coming tick can change */
    struct region poured; /* since the last census was taken */
    struct region spare;
    struct census_params params;
    int advances_covered; /* how many more times the front can advance within `active` */
    int census_age_ticks, census_age_advances;
    GLsync census_done;
    GLuint census_buffer;
    void *zeros; /* to start it from */
    struct gpu_block params_block;
    struct tile_program program;
};

/* Logs why it fails. Finish it either way. */
bool wet_tiles_init(struct wet_tiles *wet, const struct model *model);
void wet_tiles_finish(struct wet_tiles *wet);

void wet_tiles_forget(struct wet_tiles *wet);
void wet_tiles_add(struct wet_tiles *wet, struct box cells);

/* Before and after each tick. `advances` says whether the front moves in it. */
void wet_tiles_plan(struct wet_tiles *wet, bool advances);
void wet_tiles_review(struct wet_tiles *wet, const struct lattice *lattice, bool advanced);

/* The pixels that look at those cells. */
struct box wet_tiles_pixels(const struct wet_tiles *wet, struct box cells);
