#pragma once

#include "input/contact.h"
#include "shaders/basin_layout.h"

#define TAP_LIMIT 64 /* that may wait for room on the water; more are ignored */

struct finger {
    struct contact landing;
    struct vec2 at_mm, aim_mm; /* in the water, and as last reported */
    bool stirs;
    bool has_lifted;
};

/* Sorts contacts into taps, and fingers that stand or move in the water. A zeroed one is ready to use. */
struct fingers {
    struct finger down[OBSTACLE_LIMIT];
    int count;
    struct contact taps[TAP_LIMIT]; /* where each landed */
    int tap_count;
};

void fingers_contact(struct fingers *fingers, const struct contact *contact);

/* The oldest, if there is one. */
bool fingers_take_tap(struct fingers *fingers, struct contact *tap);

/* Moves them for one step of the water, and gives it their obstacles. Returns the speed of the fastest, in
 * cells. */
float fingers_sweep(struct fingers *fingers, struct vec2 cell_mm, struct water_params *water);
