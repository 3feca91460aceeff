#pragma once

#include "import/spine.h"

/* How the brush is held at one point. */
struct touch {
    float width;       /* 1 is the line's own */
    float pace;        /* 1 is an ordinary speed */
    struct vec2 shift; /* from the centre line, in widths */
};

/* How regular script would write a line: a touch for each of its points. Free it with g_free(). */
struct touch *gesture_plan(const struct spine *spine);
