#pragma once

#include "painter/hand.h"

#define HILL_COLUMNS 200

/* The top of all that is painted so far, in each column of the sheet. */
struct skyline {
    float y[HILL_COLUMNS];
};

/* A summit with its shoulders, rising out of mist. */
struct hill {
    struct vec2 foot; /* under the summit, where it is lost in the mist */
    float height, reach_left, reach_right;
    float bluntness; /* 1 is a horn, and 3 a pillar */
    float nearness;  /* 0 is a pale wash and no more; 1 is dark, with creases and moss */
};

struct skyline skyline_bare(const struct hand *hand);

/* Hills go from near to far. Each fades out before it meets the skyline, and then joins it. Returns its
 * crest. */
struct line hill_paint(struct hand *hand, const struct hill *hill, struct skyline *skyline);
