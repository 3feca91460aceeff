#pragma once

#include <stdbool.h>

#include "util/vec2.h"

/* Turns sparse, jittery reports into a smooth curve that reaches the newest one, without waiting for the
 * next. */
struct path {
    struct vec2 end_mm;
    struct vec2 tangent; /* at the end; zero before the first move */
    struct vec2 chord;   /* direction of the last piece */
    float chord_mm;
    float curvature; /* radians a mm, clockwise */
};

/* A cubic Bezier curve. */
struct curve {
    struct vec2 points[4];
};

/* The brush trails the finger on a slack string. False if the string pulled it less than `shortest_mm`. */
bool path_follow(struct path *path, struct vec2 finger_mm, float slack_mm, float shortest_mm,
                 struct curve *piece);

struct vec2 curve_point(const struct curve *curve, float t);
float curve_length(const struct curve *curve);

/* How far, in all, it turns. */
float curve_turning(const struct curve *curve);
