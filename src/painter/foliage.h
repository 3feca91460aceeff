#pragma once

#include "painter/hand.h"

#define FOLIAGE_LIMIT 160

struct leaf {
    struct vec2 root;
    float angle, length, turn;
    float tone;
};

/* The bamboo leaves of one depth. They are all placed first, so that none smothers another, and then painted.
 */
struct foliage {
    struct vec2 sheet;
    float tone;
    float leaf_length;
    float hang; /* the angle to which weight and wind bring a leaf */
    float spread;
    int count;
    struct leaf leaves[FOLIAGE_LIMIT];
};

/* Adds `count` groups shaped like the characters 人, 个, 介 and 分, layered from the end of a twig. Returns
 * how many leaves. */
int foliage_add_spray(struct foliage *foliage, struct hand *hand, struct vec2 at, float twig_angle,
                      int count);

/* Young leaves, which follow their twig. */
void foliage_add_shoot(struct foliage *foliage, struct hand *hand, struct vec2 at, float twig_angle);

void foliage_paint(const struct foliage *foliage, struct hand *hand);
