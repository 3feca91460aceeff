#pragma once

#include "input/score.h"

/* Chooses the next picture, and composes or reads it on a thread of its own, so that no frame waits. */
struct programme;

struct programme *programme_create(uint32_t seed, struct vec2 sheet_mm, struct brush_spec brush);
void programme_destroy(struct programme *programme);

/* Drops the last picture. False while that one is still being prepared. */
bool programme_begin(struct programme *programme, const struct settings *settings);

/* NULL until it is ready. It is never empty, starts at time 0, and holds only contacts. */
const struct score *programme_take(struct programme *programme);
