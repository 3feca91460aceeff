#include "painter/dice.h"

#include <assert.h>

struct random *dice_stream(struct dice *dice, const char *function, int place)
{
    for (int i = 0; i < dice->count; i++) {
        if (dice->dies[i].place == place && dice->dies[i].function == function)
            return &dice->dies[i].random;
    }
    uint32_t stream = (uint32_t)place;
    for (const char *letter = function; *letter; letter++)
        stream = random_hash(stream) + (unsigned char)*letter;
    assert(dice->count < DICE_LIMIT);
    dice->dies[dice->count] = (struct die){function, place, random_seeded(dice->seed, stream)};
    return &dice->dies[dice->count++].random;
}
