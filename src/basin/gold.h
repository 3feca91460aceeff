#pragma once

#include "basin/film.h"
#include "util/random.h"

/* Flecks of gold leaf that drift on the water. With none, it holds nothing and does nothing. */
struct gold {
    int count;
    GLuint buffer, vertices;
    GLuint move_program, draw_program;
};

/* `amount` is 0 to 1. Logs why it fails. Finish it either way. */
bool gold_init(struct gold *gold, const struct film_params *film, float amount, struct random random);
void gold_finish(struct gold *gold);

void gold_drift(const struct gold *gold, struct film *film);
void gold_draw(const struct gold *gold, struct film *film, const struct gpu_texture *picture);
