#include "import/spine.h"

#define STEPS_PER_WIDTH 10
#define CORNER_DEG 50
#define REACH_STEPS 9 /* how far a turn is looked at on either side */

static float polyline_length(const struct vec2 *points, guint count)
{
    double length = 0;
    for (guint i = 1; i < count; i++)
        length += vec2_distance(points[i - 1], points[i]);
    return (float)length;
}

struct spine spine_create(const GArray *points, float width_px)
{
    const struct vec2 *given = &g_array_index(points, struct vec2, 0);
    float length_px = polyline_length(given, points->len);
    int last = MAX(1, (int)(length_px / fmaxf(width_px / STEPS_PER_WIDTH, 1)));
    struct spine spine = {g_new(struct vec2, last + 1), last, length_px / (float)last, width_px};

    int index = 0;
    float ahead_px = 0;
    for (guint i = 1; i < points->len; i++) {
        float leg_px = vec2_distance(given[i - 1], given[i]);
        while (ahead_px < leg_px && index < last) {
            spine.points[index++] = vec2_mix(given[i - 1], given[i], ahead_px / leg_px);
            ahead_px += spine.step_px;
        }
        ahead_px -= leg_px;
    }
    while (index <= last)
        spine.points[index++] = given[points->len - 1];
    return spine;
}

void spine_finish(struct spine *spine)
{
    g_clear_pointer(&spine->points, g_free);
}

static struct vec2 direction(const struct spine *spine, int from, int to)
{
    struct vec2 way = vec2_sub(spine->points[MIN(to, spine->last)], spine->points[MAX(from, 0)]);
    return vec2_unit_or(way, (struct vec2){1, 0});
}

struct vec2 spine_heading(const struct spine *spine, int index)
{
    return direction(spine, index - REACH_STEPS, index + REACH_STEPS);
}

struct vec2 spine_outward(const struct spine *spine, int index)
{
    struct vec2 turn =
        vec2_sub(direction(spine, index - REACH_STEPS, index), direction(spine, index, index + REACH_STEPS));
    return vec2_unit_or(turn, (struct vec2){0, 0});
}

/* The cosine of the turn. */
static float straightness(const struct spine *spine, int index)
{
    return vec2_dot(direction(spine, index - REACH_STEPS, index),
                    direction(spine, index, index + REACH_STEPS));
}

int spine_next_corner(const struct spine *spine, int index)
{
    for (index += REACH_STEPS; index + REACH_STEPS <= spine->last; index++) {
        float here = straightness(spine, index);
        if (here < cosf(radians(CORNER_DEG)) && here <= straightness(spine, index + 1) &&
            here <= straightness(spine, index - 1))
            return index;
    }
    return spine->last;
}
