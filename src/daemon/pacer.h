#pragma once

#include <stdint.h>

#include "display/card.h"

#define PACER_MEMORY 32 /* frames */

enum activity {
    ACTIVITY_NONE,      /* the next frame would equal the last */
    ACTIVITY_BREATHING, /* only slow things change, such as the light on the paper */
    ACTIVITY_PAINTING,
};

/* Says when to start each frame. It reads no clock. */
struct pacer {
    int64_t period_ns;
    int64_t last_start_ns;
    struct flip last_flip;
    int64_t costs_ns[PACER_MEMORY];
    unsigned cost_count;
    int64_t margin_ns;
    bool expects_next_flip; /* the last frame was planned for it, and cost no more than was allowed */
    int frames_since_ticks; /* since one was allowed any */
    int wary_frames;        /* how many must still tick within their time before the overload is over */
    int64_t pause_until_ns; /* of the bleeding, while a finger is down */
};

void pacer_init(struct pacer *pacer, double refresh_hz);

void pacer_note_frame(struct pacer *pacer, enum activity activity, int64_t start_ns, int64_t end_ns);
void pacer_note_flip(struct pacer *pacer, struct flip flip);

/* A time in the past means at once. */
int64_t pacer_next_start_ns(const struct pacer *pacer, enum activity activity);

/* Whether work that costs so much fits between two frames. */
bool pacer_has_room(const struct pacer *pacer, int64_t cost_ns);

/* How many ticks of bleeding the next frame may take. Ask once a frame. */
int pacer_allow_ticks(struct pacer *pacer, int64_t start_ns, int64_t tick_ns, bool is_touched);
