#pragma once

#include <stdbool.h>

#include "util/vec2.h"

#define HAUNT_LIMIT 64
#define HAUNT_RADIUS 0.015F /* of the screen: a contact that stays within it has not moved */

/* A contact that never moved. */
struct tap {
    struct vec2 position;
    int64_t down_ns;
    int64_t still_since_ns; /* earlier than `down_ns` if it only flickered */
};

/* The places that were tapped lately, and the rhythm at each. All zeros is a fresh start. */
struct haunts {
    struct haunt {
        struct vec2 position;
        int64_t lifted_ns; /* 0 if unused */
        int64_t still_since_ns;
        int64_t first_beat_ns, last_beat_ns, period_ns;
        int periods; /* in a row that were equal */
    } places[HAUNT_LIMIT];
};

void haunts_note_tap(struct haunts *haunts, const struct tap *tap, int64_t lifted_ns);

/* Whether a fault, which keeps better time than any hand, is due to tap there and then. */
bool haunts_expect_phantom(const struct haunts *haunts, struct vec2 position, int64_t time_ns);

/* Since when something has lain there, on and off. It is `time_ns` for a fresh touch. */
int64_t haunts_still_since_ns(const struct haunts *haunts, struct vec2 position, int64_t time_ns);
