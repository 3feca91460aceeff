#pragma once

#include "gpu/texture.h"
#include "input/contact.h"
#include "sim/sheet.h"

/*
 * Ink floating on water, with the size and shape of a sheet. It needs a current GLES 3.1 context, and reads
 * no clock: the same contacts between the same steps give the same picture on one driver.
 */
struct basin;

/* `steps_per_s` is 30 or 60. Logs why and returns NULL on failure. */
struct basin *basin_create(const struct model *model, const struct settings *settings, int steps_per_s);
void basin_destroy(struct basin *basin);

/* It must be within limits, and counts from the next step. */
void basin_contact(struct basin *basin, const struct contact *contact);

/* Borrows a texture that covers the sheet, with mm/s in red and green. The water cannot rest until it is NULL
 * again. */
void basin_set_wind(struct basin *basin, const struct gpu_texture *wind);

/* `number` counts steps from the start. Any may be skipped; the water clears for those too. A still one costs
 * nothing. */
void basin_step(struct basin *basin, int64_t number);

/* Passes over the steps up to that one, and the water does not clear for them. */
void basin_pause(struct basin *basin, int64_t number);

/* Nothing moves. Only clearing can change the picture, and a step each second is enough for that. */
bool basin_is_still(const struct basin *basin);
bool basin_has_ink(const struct basin *basin);

/* Both are beyond the usual clearing. An `amount` of 1 takes all the ink that has been dropped. */
void basin_fade(struct basin *basin, double amount);
void basin_clear(struct basin *basin);

/*
 * Draws all of an RGBA8 picture of the model's size, if the basin looks different since it last did or the
 * picture `was_drawn_over`. Returns whether it drew.
 */
bool basin_shade(struct basin *basin, const struct gpu_texture *picture, bool was_drawn_over);

/* Adds the floating ink, and a little water, to a sheet of the same model. The basin keeps its ink. */
void basin_print(struct basin *basin, struct sheet *sheet);

/* A texture of the stain's size and packing, which changes only in basin_keep. */
const struct gpu_texture *basin_kept(const struct basin *basin);
bool basin_has_unkept_changes(const struct basin *basin, bool exactly); /* or else enough to see */
void basin_keep(struct basin *basin);

/* Floats what such a texture holds, in place of the present ink. It may be another basin's, of the same size.
 */
void basin_restore(struct basin *basin, const struct gpu_texture *kept);

/* As measured a moment ago. */
struct basin_figures {
    double residual;             /* the share of its divergence that a projection left */
    double divergence_per_s;     /* root mean square, after it */
    double energy_mm2_s2;        /* kinetic, for a unit of mass */
    double dense_ink, light_ink; /* means, where 1 covers the water at full strength */
    int cycles;                  /* of multigrid, in each step */
    int drops;                   /* that spread, ripple or wait to settle */
    int width, height;           /* in cells */
};

struct basin_figures basin_figures(const struct basin *basin);
