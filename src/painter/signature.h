#pragma once

#include "input/score.h"

struct signature {
    struct vec2 centre_mm;
    float side_mm;
};

/* Where a seal belongs: on clear paper by an upright edge, low down on the emptier side if there is room. */
struct signature signature_place(const struct score *score, struct vec2 sheet_mm);
