#include "import/route.h"

/* Within this of a straight line, pixels are only its staircase. */
#define STRAIGHT_PX 0.75F
#define LEG_LIMIT_PX 16

static bool is_track(const struct grid *region, struct pixel at, int spacing_px)
{
    if (!grid_get(region, at))
        return false;
    for (int side = 0; side < 4; side++) {
        if (!grid_get(region, pixel_add(at, pixel_neighbours[side])))
            return true;
    }
    return (at.y - region->box.top) % spacing_px == 0;
}

/* Finishing what is above first makes one wet front, which moves down as a painter's does. */
static bool step_on(const struct grid *tracks, struct pixel *at)
{
    static const struct pixel ways[] = {{0, -1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {0, 1}, {1, 1}, {-1, 1}};
    for (size_t i = 0; i < LENGTH(ways); i++) {
        struct pixel next = pixel_add(*at, ways[i]);
        if (grid_get(tracks, next)) {
            *at = next;
            return true;
        }
    }
    return false;
}

/* Depth first, clearing the tracks. The way back from the last dead end is left off. */
static GArray *walk(struct grid *tracks, struct pixel at)
{
    GArray *points = g_array_new(false, false, sizeof(struct vec2));
    g_autoptr(GArray) trail = g_array_new(false, false, sizeof(struct pixel));
    guint needed = 0;
    while (true) {
        struct vec2 point = pixel_centre(at);
        g_array_append_val(points, point);
        needed = grid_get(tracks, at) ? points->len : needed;
        *grid_cell(tracks, at) = 0;
        struct pixel from = at;
        if (step_on(tracks, &at)) {
            g_array_append_val(trail, from);
        } else if (trail->len > 0) {
            at = g_array_index(trail, struct pixel, trail->len - 1);
            g_array_set_size(trail, trail->len - 1);
        } else {
            return g_array_set_size(points, needed);
        }
    }
}

static bool is_straight(const struct vec2 *points, guint last)
{
    struct vec2 leg = vec2_sub(points[last], points[0]);
    for (guint i = 1; i < last; i++) {
        float share = clampf(vec2_dot(vec2_sub(points[i], points[0]), leg) / vec2_dot(leg, leg), 0, 1);
        if (vec2_distance(points[i], vec2_along(points[0], leg, share)) > STRAIGHT_PX)
            return false;
    }
    return true;
}

static void straighten(GArray *route)
{
    struct vec2 *points = &g_array_index(route, struct vec2, 0);
    guint kept = 1;
    for (guint from = 0, leg; from + 1 < route->len; from += leg) {
        leg = MIN(LEG_LIMIT_PX, route->len - 1 - from);
        while (!is_straight(points + from, leg))
            leg--;
        points[kept++] = points[from + leg];
    }
    g_array_set_size(route, kept);
}

GArray *route_through(const struct grid *region, int spacing_px)
{
    struct grid tracks = grid_create(region->box);
    FOR_EACH_PIXEL (at, region->box)
        *grid_cell(&tracks, at) = is_track(region, at, spacing_px);
    struct pixel start = {region->box.left, region->box.top};
    while (!grid_get(region, start))
        start.x++;
    GArray *route = walk(&tracks, start);
    grid_finish(&tracks);
    straighten(route);
    return route;
}
