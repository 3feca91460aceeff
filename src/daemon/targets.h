#pragma once

#include "daemon/slate.h"
#include "input/contact.h"

#define TARGET_COUNT 5

/* Round the corners and then the middle, from 0 to 1 across and down the screen. */
extern const struct vec2 targets[TARGET_COUNT];

/* Marks those that are done, and rings the next. With all done it rules the slate, for the trial. */
void targets_draw(struct slate *slate, int done);

/* Marks one report of a live touch. */
void targets_draw_touch(struct slate *slate, struct vec2 place, enum contact_phase phase);
