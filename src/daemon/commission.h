#pragma once

#include "input/score.h"

/* One picture, composed or read on a thread of its own so that no frame waits for it. */
struct commission;

struct commission_brief {
    enum subject_kind subject; /* not SUBJECT_ANY */
    uint32_t number;           /* the painter's seed, or the number that a drawing's name begins with */
    struct vec2 sheet_mm;
    struct brush_spec brush; /* for a drawing that names none */
    struct settings settings;
};

struct commission *commission_start(const struct commission_brief *brief);
bool commission_is_done(const struct commission *commission);

/* Waits for it, and frees it. Finish the score either way. */
bool commission_finish(struct commission *commission, struct score *score, struct problem *problem);
