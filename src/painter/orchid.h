#pragma once

#include "painter/hand.h"

/* One plant. It arches to the right of its axis if `sweep` is positive. */
struct orchid {
    struct vec2 root;
    float angle;  /* of its axis */
    float spread; /* scales how widely its leaves start */
    float sweep;  /* scales how far its leaves turn */
    float wind;   /* turns them all clockwise */
    float length; /* of the longest leaf */
    float tone;
    int leaves, stalks;
};

#define ORCHID_SPOT_LIMIT 1024

/* Where leaves and blossoms lie, so that the next blossom can find clear paper. It starts zeroed. */
struct orchid_cover {
    int count;
    struct vec2 spots[ORCHID_SPOT_LIMIT];
};

void orchid_cover_line(struct orchid_cover *cover, const struct line *line);
void orchid_paint(struct hand *hand, const struct orchid *orchid, struct orchid_cover *cover);
