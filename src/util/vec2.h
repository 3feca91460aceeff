#pragma once

#include "util/maths.h"

struct vec2 {
    float x, y;
};

static inline struct vec2 vec2_add(struct vec2 a, struct vec2 b)
{
    return (struct vec2){a.x + b.x, a.y + b.y};
}

static inline struct vec2 vec2_sub(struct vec2 a, struct vec2 b)
{
    return (struct vec2){a.x - b.x, a.y - b.y};
}

static inline struct vec2 vec2_scale(struct vec2 a, float factor)
{
    return (struct vec2){a.x * factor, a.y * factor};
}

/* from + direction * distance */
static inline struct vec2 vec2_along(struct vec2 from, struct vec2 direction, float distance)
{
    return vec2_add(from, vec2_scale(direction, distance));
}

static inline struct vec2 vec2_mix(struct vec2 from, struct vec2 to, float share)
{
    return vec2_along(from, vec2_sub(to, from), share);
}

static inline float vec2_dot(struct vec2 a, struct vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_length(struct vec2 a)
{
    return sqrtf(vec2_dot(a, a));
}

static inline float vec2_distance(struct vec2 a, struct vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

static inline float vec2_distance_to_line(struct vec2 point, struct vec2 from, struct vec2 to)
{
    struct vec2 along = vec2_sub(to, from);
    float share = clampf(vec2_dot(vec2_sub(point, from), along) / fmaxf(vec2_dot(along, along), 1e-9F), 0, 1);
    return vec2_distance(point, vec2_mix(from, to, share));
}

static inline struct vec2 vec2_unit_or(struct vec2 a, struct vec2 fallback)
{
    float length = vec2_length(a);
    return length > 1e-6F ? vec2_scale(a, 1 / length) : fallback;
}

/* Angles are in radians from +x towards +y, which is clockwise on the sheet. */
static inline struct vec2 vec2_heading(float angle)
{
    return (struct vec2){cosf(angle), sinf(angle)};
}

/* x' = xx x + xy y + offset.x, and likewise y' */
struct affine {
    float xx, xy, yx, yy;
    struct vec2 offset;
};

static inline struct vec2 affine_apply(const struct affine *map, struct vec2 point)
{
    return (struct vec2){map->xx * point.x + map->xy * point.y + map->offset.x,
                         map->yx * point.x + map->yy * point.y + map->offset.y};
}
