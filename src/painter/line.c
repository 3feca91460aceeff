#include "painter/line.h"

void line_add(struct line *line, struct vec2 point)
{
    if (line->count == LINE_LIMIT)
        return;
    if (line->count > 0)
        line->length += vec2_distance(line->points[line->count - 1], point);
    line->points[line->count++] = point;
}

struct vec2 line_point(const struct line *line, float share)
{
    float left = clampf(share, 0, 1) * line->length;
    for (int i = 1; i < line->count; i++) {
        float piece = vec2_distance(line->points[i - 1], line->points[i]);
        if (left < piece)
            return vec2_mix(line->points[i - 1], line->points[i], left / piece);
        left -= piece;
    }
    return line->points[line->count - 1];
}

float line_angle(const struct line *line, float share)
{
    struct vec2 way = vec2_sub(line_point(line, share + 0.03F), line_point(line, share - 0.03F));
    return atan2f(way.y, way.x);
}

struct vec2 line_top(const struct line *line, float from_x, float to_x)
{
    struct vec2 top = line->points[0];
    float least = INFINITY;
    for (int i = 0; i < line->count; i++) {
        struct vec2 at = line->points[i];
        float cost = at.y + 100 * fabsf(at.x - clampf(at.x, from_x, to_x));
        top = cost < least ? at : top;
        least = fminf(least, cost);
    }
    return top;
}

struct line line_part(const struct line *line, float from, float to)
{
    enum { PIECES = 40 };
    struct line part = {0};
    for (int i = 0; i <= PIECES; i++)
        line_add(&part, line_point(line, mixf(from, to, (float)i / PIECES)));
    return part;
}

struct line line_crooked(struct random *random, struct vec2 from, float angle, float length, float turn,
                         float jerk)
{
    enum { PIECES = 6 };
    struct line line = {0};
    float side = random_below(random, 2) ? jerk : -jerk;
    line_add(&line, from);
    for (int i = 0; i < PIECES; i++) {
        struct vec2 way = vec2_heading(angle + turn * i / PIECES + side * random_between(random, 0.1F, 1));
        from = vec2_along(from, way, random_between(random, 0.5F, 1.5F) * length / PIECES);
        line_add(&line, from);
        side = random_below(random, 4) ? -side : side;
    }
    return line;
}

float line_noise(uint32_t seed, float x)
{
    float corner = floorf(x);
    struct random before = random_seeded(seed, (uint32_t)(int)corner);
    struct random after = random_seeded(seed, (uint32_t)(int)corner + 1);
    return mixf(random_between(&before, -1, 1), random_between(&after, -1, 1), x - corner);
}
