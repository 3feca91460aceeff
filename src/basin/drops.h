#pragma once

#include "input/contact.h"
#include "shaders/basin_layout.h"
#include "util/random.h"

#define DROP_SITES 32

/* Turns taps into the film's drops, and spreads them. */
struct drops {
    struct random random;
    float ages_s[DROP_LIMIT];
    struct drop_site {
        struct vec2 centre_mm;
        float radius_mm;
        bool is_ink;
    } sites[DROP_SITES]; /* of the latest */
    int latest;
};

/* The film must have room for one more. */
void drops_add(struct drops *drops, const struct contact *tap, struct film_params *film);

/* One step. Forgets those that have settled and whose ripples have died. */
void drops_spread(struct drops *drops, struct film_params *film);

/* Whether one has stopped spreading, and waits only to settle. */
bool drops_wait_to_settle(const struct film_params *film);

/* Forgets where ink fell, so that the next tap anywhere is ink. */
void drops_forget(struct drops *drops);
