#pragma once

#include "util/random.h"
#include "util/vec2.h"

#define LINE_LIMIT 640

/* Points joined by straight pieces. It starts zeroed. */
struct line {
    int count;
    float length;
    struct vec2 points[LINE_LIMIT];
};

/* A full line takes no more. */
void line_add(struct line *line, struct vec2 point);

/* Shares are of its length, from 0 to 1. */
struct vec2 line_point(const struct line *line, float share);
float line_angle(const struct line *line, float share);

/* The highest of its points between two values of x, or else the nearest to them. */
struct vec2 line_top(const struct line *line, float from_x, float to_x);

/* It runs backwards if `to` is less than `from`. */
struct line line_part(const struct line *line, float from, float to);

/* A line that turns by `turn` radians in all, and jerks from side to side as rock and old wood do. */
struct line line_crooked(struct random *random, struct vec2 from, float angle, float length, float turn,
                         float jerk);

/* From -1 to 1, with a corner at each whole x. */
float line_noise(uint32_t seed, float x);
