#pragma once

/* What the seals and their shaders agree on. A texel of seals is its cinnabar, and the time it was stamped.
 */

#define CINNABAR_SRGB 0.74F, 0.14F, 0.09F
#define SEAL_FACE_SIZE 128
#define SAMPLER_SEAL_FACE SAMPLER_TILES
#define SAMPLER_SEALS SAMPLER_FIXED

struct seal_params {
    VEC2 pixel_mm;
    VEC2 centre_mm;
    VEC2 across; /* towards its right side, and 1 / its side long */
    VEC2 lean;   /* towards the side that was pressed hardest */
    float noise_seed;
    int running_s;
    int unused_a, unused_b;
};
