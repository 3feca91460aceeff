#pragma once

#include "settings/settings.h"

/* Two inks, so two of each rate. */
struct per_ink {
    float dense, light;
};

/* What sets one paper apart from another. */
struct paper_traits {
    float colour[3]; /* linear light */

    float fibre_mm;        /* typical length */
    float fibre_alignment; /* 0 lies every way, 1 all along x */
    float strands_per_cm2; /* long fibres that the eye can follow */
    float specks_per_dm2;
    float cloudiness, laid_lines;
    float grain;          /* how unevenly it takes ink */
    float fibre_paleness; /* fibres take less */

    float diffusion_mm2_s;
    float fibre_wicking;        /* how much faster and further water runs along fibres */
    float pin;                  /* how wet paper must be to wet its neighbour; 1 is soaked */
    float seep_s;               /* for standing water to sink in */
    float rim_mm;               /* an edge loses as much water as a strip of this width */
    float mixing_mm2_s;         /* of ink in still water */
    struct per_ink stain_share; /* of a wet brush's ink, which fixes where it lands */
    struct per_ink mobility;    /* the share that keeps up with the water */
    struct per_ink settling_s;  /* to fix, while wet */
};

const struct paper_traits *paper_traits_of(enum paper_kind kind);
