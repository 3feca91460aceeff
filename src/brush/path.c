#include "brush/path.h"

static float angle_between(struct vec2 from, struct vec2 to)
{
    return atan2f(from.x * to.y - from.y * to.x, vec2_dot(from, to));
}

bool path_follow(struct path *path, struct vec2 finger_mm, float slack_mm, float shortest_mm,
                 struct curve *piece)
{
    float length_mm = vec2_distance(finger_mm, path->end_mm) - slack_mm;
    if (length_mm < shortest_mm)
        return false;
    struct vec2 start = path->end_mm;
    struct vec2 chord = vec2_unit_or(vec2_sub(finger_mm, start), path->chord);
    struct vec2 end = vec2_along(start, chord, length_mm);
    bool is_first = path->chord_mm == 0;

    /* Guess that the turn goes on, unless it was a corner. A hand that speeds up is leaving its turn. */
    float turn = is_first ? 0 : angle_between(path->chord, chord);
    float smoothness = 1 - smoothstepf(1.2F, 2.3F, fabsf(turn));
    float mean_mm = is_first ? length_mm : 0.5F * (length_mm + path->chord_mm);
    float overshoot = 0.425F * smoothness * turn * path->chord_mm / mean_mm;
    struct vec2 tangent = vec2_heading(atan2f(chord.y, chord.x) + clampf(overshoot, -0.7F, 0.7F));
    struct vec2 first = vec2_along(start, is_first ? chord : path->tangent,
                                   mixf(0.08F, 0.34F, smoothness) * fminf(length_mm, mean_mm));
    *piece = (struct curve){{start, first, vec2_along(end, tangent, -0.34F * length_mm), end}};

    float curvature = smoothness * turn / mean_mm;
    *path =
        (struct path){end, tangent, chord, length_mm, mixf(curvature, path->curvature, expf(-length_mm / 8))};
    return true;
}

struct vec2 curve_point(const struct curve *curve, float t)
{
    const struct vec2 *p = curve->points;
    struct vec2 middle = vec2_mix(p[1], p[2], t);
    return vec2_mix(vec2_mix(vec2_mix(p[0], p[1], t), middle, t),
                    vec2_mix(middle, vec2_mix(p[2], p[3], t), t), t);
}

float curve_length(const struct curve *curve)
{
    const struct vec2 *p = curve->points;
    float around = vec2_distance(p[0], p[1]) + vec2_distance(p[1], p[2]) + vec2_distance(p[2], p[3]);
    return 0.5F * (around + vec2_distance(p[0], p[3]));
}

float curve_turning(const struct curve *curve)
{
    const struct vec2 *p = curve->points;
    struct vec2 middle = vec2_sub(p[2], p[1]);
    return fabsf(angle_between(vec2_sub(p[1], p[0]), middle)) +
           fabsf(angle_between(middle, vec2_sub(p[3], p[2])));
}
