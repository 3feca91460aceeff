#pragma once

#include "air/sightings.h"
#include "air/stir.h"
#include "sim/sheet.h"

/* Blown ink: the beads that a gust drives out of standing water and across the sheet. */
struct runs {
    struct run_params params;
    float zoom; /* of the shaders' millimetres over the sheet's */
    GLuint beads;
    struct sightings sightings;
    struct gpu_block params_block;
    GLuint steer_program, run_program;
};

/* Logs why it fails. Finish it either way. */
bool runs_init(struct runs *runs, const struct model *model);
void runs_finish(struct runs *runs);

/* The beads vanish, with all that they carry. */
void runs_forget(struct runs *runs);

/* `wind` must have been stepped with the stir's columns. It does nothing unless a gust is over water. */
void runs_tick(struct runs *runs, struct sheet *sheet, const struct stir *stir,
               const struct gpu_texture *wind, int64_t number);
