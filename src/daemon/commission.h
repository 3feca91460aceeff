#pragma once

#include "input/score.h"

/* An order for one picture: the painter's, or one of the curator's drawings. */
struct commission {
    enum subject_kind subject; /* not SUBJECT_ANY */
    uint32_t number;           /* the painter's seed, or the number that a drawing's name begins with */
    struct vec2 sheet_mm;
    struct brush_spec brush; /* for a drawing that names none */
    struct settings settings;
};

/* Too slow for the frame loop. The score starts zeroed, and needs finishing even on failure. */
bool commission_fulfil(const struct commission *commission, struct score *score, struct problem *problem);
