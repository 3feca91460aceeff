#pragma once

#include "util/maths.h"

/* Seeded and the same on every machine, which rand() is not. */
struct random {
    uint32_t state;
};

static inline uint32_t random_hash(uint32_t x)
{
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

/* Different streams of one seed are unrelated. */
static inline struct random random_seeded(uint32_t seed, uint32_t stream)
{
    return (struct random){random_hash(random_hash(seed) + stream)};
}

static inline uint32_t random_next(struct random *random)
{
    random->state += 0x9e3779b9U;
    return random_hash(random->state);
}

static inline float random_between(struct random *random, float low, float high)
{
    return mixf(low, high, (float)(random_next(random) >> 8) * 0x1p-24F);
}

static inline int random_below(struct random *random, int limit)
{
    return (int)(random_next(random) % (uint32_t)limit);
}

/* Close to a unit normal, and never beyond 3.5. */
static inline float random_bell(struct random *random)
{
    uint32_t bits = random_next(random);
    uint32_t sum = (bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24);
    return ((float)sum - 510) / 147.8F;
}
