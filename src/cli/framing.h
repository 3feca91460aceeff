#pragma once

#include "input/score.h"
#include "util/extent.h"
#include "util/problem.h"

/* The size of a rendered file, and of the sheet's picture that is shown in it. */
struct framing {
    struct extent output, picture;
};

/* `asked` is zero to take the size that the score suggests. */
bool framing_choose(struct framing *framing, struct extent asked, const struct score *score,
                    const struct settings *settings, struct problem *problem);
