#pragma once

#include <limits.h>

#include "input/score.h"

/* The curator's drawings, taken in the order of their names. All but the first two members start zeroed. */
struct portfolio {
    struct vec2 sheet_mm;
    struct brush_spec brush;
    char last_name[NAME_MAX + 1];
    uint64_t *complaints; /* a hash of each thing that has been reported */
    size_t complaint_count;
};

/* Looks through attract.folder afresh, and reports each new fault once. False if nothing there can be
 * painted. */
bool portfolio_read_next(struct portfolio *portfolio, const struct settings *settings, struct score *score);
void portfolio_finish(struct portfolio *portfolio);

/* What attract.folder stands for. */
void portfolio_folder(const struct settings *settings, char folder[PATH_MAX]);
