#pragma once

#include <GLES3/gl31.h>
#include <stdbool.h>

#include "shaders/air_layout.h"

/* Where the beads were after each of the last few ticks, newest first. Zeroed, it says that there are none.
 */
struct sightings {
    struct sighting {
        GLuint buffer;
        GLsync done; /* NULL stands for no beads */
    } ago[BEAD_SIGHTINGS];
};

struct bead_places {
    int age_ticks; /* 1 is the last tick's */
    int count;
    struct vec2 at_mm[BEAD_LIMIT];
};

/* Also finishes it. */
void sightings_forget(struct sightings *sightings);

/* Before and after the pass that reports the beads. */
void sightings_begin(struct sightings *sightings);
void sightings_end(struct sightings *sightings);

/* The newest that the GPU has finished. It never waits, and returns false if all are late. */
bool sightings_read(const struct sightings *sightings, struct bead_places *places);
