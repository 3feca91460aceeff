#pragma once

#include "../gpu/desk.h"
#include "air/air.h"

/* A desk with air over it, both ticked from here. */
struct breeze {
    struct desk desk;
    struct air *air;
    struct swipe {
        enum tool tool;
        struct vec2 from_mm, to_mm;
        int ticks, done;
    } swipes[4];
};

void breeze_init(struct breeze *breeze, const struct settings *settings, int width_px, int height_px);
void breeze_finish(struct breeze *breeze);

/* A straight contact that only the air feels. It starts at the next tick. */
void breeze_swipe(struct breeze *breeze, enum tool tool, struct vec2 from_mm, struct vec2 to_mm,
                  float duration_s);

void breeze_tick(struct breeze *breeze);
void breeze_run(struct breeze *breeze, float duration_s);

/* The lowest layer's velocity, in mm a second. */
struct vec2 breeze_at(const struct breeze *breeze, struct vec2 at_mm);
