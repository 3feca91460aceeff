#pragma once

#include "sim/lattice.h"

struct wet_tiles {
    struct tile_set stepped; /* what the coming tick must visit */
    struct tile_set held;    /* the tiles whose `lines` are not 0 */
    uint32_t *lines;         /* for each tile, its columns (low 16 bits) and rows that may hold water */
    uint32_t *poured_lines;  /* likewise, wetted since the last census was taken */
    bool wraps_x, wraps_y;
    int known_age;  /* in ticks, of the census that `lines` rests on */
    int census_age; /* of the last one taken */
    GLsync census_done;
    GLuint census_buffer;
    GLuint census_program;
};

/* Told of each box of cells that the coming tick may change. */
typedef void change_handler(void *context, struct box cells);

/* Logs why it fails. Finish it either way. */
bool wet_tiles_init(struct wet_tiles *wet, const struct lattice_spec *spec);
void wet_tiles_finish(struct wet_tiles *wet);

void wet_tiles_forget(struct wet_tiles *wet);
void wet_tiles_add(struct wet_tiles *wet, struct box cells);

/* Around each tick: the first fills `stepped`. */
void wet_tiles_plan(struct wet_tiles *wet, change_handler *handler, void *context);
void wet_tiles_review(struct wet_tiles *wet, const struct lattice *lattice);

static inline bool wet_tiles_are_none(const struct wet_tiles *wet)
{
    return wet->held.count == 0;
}
