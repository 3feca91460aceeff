#pragma once

#include "brush/stroke.h"

/* The strokes that are down. All zeros, but for the first two, is none. */
struct brushes {
    struct dab_sink sink;
    uint32_t seed;
    struct stroke strokes[CONTACT_LIMIT];
    int count;
    uint32_t begun;
    int last_owner;
};

/* The contact must be within limits. Only a brush or a wash begins a stroke. */
void brushes_take(struct brushes *brushes, const struct contact *contact);

void brushes_wait(struct brushes *brushes, int64_t time_ns);

/* What sets the next mark apart from all others. */
struct random brushes_next_chance(struct brushes *brushes);
