#pragma once

#include "util/random.h"

#define DICE_LIMIT 256

/*
 * Compilers evaluate a call's arguments in different orders, so draws from one stream would give one seed
 * different pictures on different machines. Here each place in the source has a stream of its own. A function
 * that draws must still not be called twice in one expression. All but the seed starts zeroed.
 */
struct dice {
    uint32_t seed;
    int count;
    struct die {
        const char *function;
        int place;
        struct random random;
    } dies[DICE_LIMIT];
};

#define dice_here(dice) dice_stream(dice, __func__, __COUNTER__)

struct random *dice_stream(struct dice *dice, const char *function, int place);
