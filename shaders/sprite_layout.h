#pragma once

/*
 * What sprites and their shaders agree on. A texel of their atlas is its grey, its share of cinnabar, its
 * turn in being revealed, and its cover.
 */

#define SPRITE_LIMIT 96

struct placed_sprite {
    VEC2 corner, across, down; /* in clip space */
    VEC2 source, source_size;  /* in the atlas */
    float opacity;
    float revealed;
};
