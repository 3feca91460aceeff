#pragma once

#include "painter/hand.h"

/* One plant, which arches clockwise from its axis. */
struct orchid {
    struct vec2 root;
    float angle;  /* of its axis */
    float spread; /* scales how widely its leaves start */
    float sweep;  /* scales how far its leaves turn */
    float wind;   /* turns them all clockwise */
    float length; /* of the longest leaf */
    float tone;
    int leaves, stalks;
    float stalk_lean; /* from its axis, where there is room */
};

#define ORCHID_SPOT_LIMIT 1024

/* Where leaves and blossoms lie, so that the next blossom can find clear paper. It starts zeroed. */
struct orchid_cover {
    int count;
    struct vec2 spots[ORCHID_SPOT_LIMIT];
};

void orchid_cover_line(struct orchid_cover *cover, const struct line *line);
void orchid_paint(struct hand *hand, const struct orchid *orchid, struct orchid_cover *cover);
