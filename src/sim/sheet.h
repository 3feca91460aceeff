#pragma once

#include "sim/seals.h"
#include "sim/wet_tiles.h"

/* The paper, and all the water and ink in it. */
struct sheet {
    struct model model;
    struct gpu_texture paper;
    struct lattice lattice;
    struct wet_tiles wet;
    struct touch touch;
    struct seals seals;
    /* Pixels whose look may have changed. Whoever shades them empties the set. */
    struct tile_set touched;     /* by the brush, which must show at once */
    struct tile_set bled;        /* by water, which can wait a frame */
    struct region uncopied;      /* the cells and the stain that may have changed; the copier empties it */
    struct gpu_texture floating; /* borrowed from a basin, to be saved with the rest; otherwise zeroed */
    struct tile_set uncopied_floating;
    struct tile_set freshened; /* pixels that may have new ink; fading empties it */
};

/* It must start zeroed. Logs why it fails; finish it either way. */
bool sheet_init(struct sheet *sheet, const struct model *model);
void sheet_finish(struct sheet *sheet);

/* Takes the model's tilt and drying. False, with nothing changed, if the model is of another sheet. */
bool sheet_retune(struct sheet *sheet, const struct model *model);

void sheet_clear(struct sheet *sheet);

/* Dabs wait for the next tick or sheet_lay_dabs. */
void sheet_add_dab(struct sheet *sheet, const struct dab *dab);
void sheet_lay_dabs(struct sheet *sheet);

/* Says in which tick the dabs and seals that follow are made. A sheet that ticks needs no telling. */
void sheet_set_time(struct sheet *sheet, int64_t tick);

void sheet_press_seal(struct sheet *sheet, struct impression impression);

/* `number` counts ticks from the start. Those of a dry sheet cost nothing, and may be skipped. */
void sheet_tick(struct sheet *sheet, int64_t number);

static inline bool sheet_is_dry(const struct sheet *sheet)
{
    return !sheet->wet.active.cells.has_any;
}
