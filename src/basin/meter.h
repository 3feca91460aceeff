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
struct meter {
    GLuint program, buffer;
    GLsync done; /* NULL unless a reading is on its way */
};

/* Logs why it fails. Finish it either way. */
bool meter_init(struct meter *meter);
void meter_finish(struct meter *meter);

/* Call them in this order, with the projection between the first two. */
void meter_before(struct meter *meter, const struct solver *solver, const struct film *film);
void meter_after(struct meter *meter, const struct solver *solver, const struct film *film);

bool meter_is_ready(const struct meter *meter);

/* Waits if the GPU has not got that far. False, with the reading left alone, if the GPU is lost. */
bool meter_read(struct meter *meter, struct reading *reading);
