#pragma once

#include "basin/film.h"
#include "basin/solver.h"

/* In cells and seconds. Divergences are root mean squares over the open cells, less their mean. */
struct reading {
    double divergence_before, divergence; /* the projection */
    double mean_speed2, top_speed;
    double dense_ink, light_ink; /* means */
};

/* Measures on the GPU, to be read later. */
struct gauge {
    GLuint program, buffer;
    GLsync done; /* NULL unless a reading is on its way */
};

/* Logs why it fails. Finish it either way. */
bool gauge_init(struct gauge *gauge);
void gauge_finish(struct gauge *gauge);

/* Call them in this order, with the projection between the first two. */
void gauge_before(struct gauge *gauge, const struct solver *solver, const struct film *film);
void gauge_after(struct gauge *gauge, const struct solver *solver, const struct film *film);

bool gauge_is_ready(const struct gauge *gauge);

/* Waits if the GPU has not got that far. False, with the reading left alone, if the GPU is lost. */
bool gauge_read(struct gauge *gauge, struct reading *reading);
