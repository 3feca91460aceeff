#pragma once

#include "painter/foliage.h"

/* One culm. Lengths are in the painter's units, and angles run clockwise from +x. */
struct culm {
    struct vec2 root;
    float angle, turn, length;
    float width;
    float taper; /* the share of its width lost at the top; near 1 it ends in leaves */
    float tone;
    float leafy_from, leafy_to; /* the part of its length that bears branches */
    float branch_length;
    int lushness; /* the most groups of leaves on a twig */
};

/* Paints its stem, nodes and branches, and adds its leaves to the foliage. */
void bamboo_paint_culm(const struct culm *culm, struct foliage *foliage, struct hand *hand);
