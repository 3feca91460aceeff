/*
 * One stroke covers evenly, but two meet in a seam. So each connected part of a shape gets a single stroke,
 * with the broadest brush that reaches nearly all of it. The brush's centre keeps to the core, which is what
 * lies at least its radius inside the edge. Whatever it cannot reach, such as a sharp tip or a stalk, is a
 * shape again, for a finer brush.
 */
#include "import/wash.h"

#include "import/route.h"

#define BROADEST_RADIUS_PX 16
#define REACHED_SHARE 0.995F
#define SPECK_PX 4 /* a remainder this small is lost in the bleeding */
#define WATER 0.8F
#define SPEED_MM_S 500
#define LONGEST_S 4 /* a large wash hurries, or it would dry at one end before it reached the other */

struct wash {
    struct hand *hand;
    float tone;
};

static struct grid core_of(const struct grid *depths, int radius_px)
{
    struct grid core = grid_create(depths->box);
    FOR_EACH_PIXEL (at, core.box)
        *grid_cell(&core, at) = *grid_cell(depths, at) >= radius_px * GRID_STEP;
    return core;
}

static struct grid beyond_reach(const struct grid *region, const struct grid *core, int radius_px)
{
    struct grid rest = grid_create(core->box);
    FOR_EACH_PIXEL (at, rest.box)
        *grid_cell(&rest, at) = *grid_cell(core, at) ? 0 : UINT8_MAX;
    grid_measure(&rest, region, UINT8_MAX);
    FOR_EACH_PIXEL (at, rest.box)
        *grid_cell(&rest, at) = *grid_cell(region, at) && *grid_cell(&rest, at) > radius_px * GRID_STEP;
    return rest;
}

static void paint_route(const struct wash *wash, const GArray *route, int radius_px)
{
    struct hand *hand = wash->hand;
    const struct vec2 *points = &g_array_index(route, struct vec2, 0);
    float length_mm = 0;
    for (guint i = 1; i < route->len; i++)
        length_mm += vec2_distance(points[i - 1], points[i]) * hand->pixel_mm;

    struct brush_spec brush = brush_spec_for_tone(2 * (float)radius_px * hand->pixel_mm, wash->tone);
    brush.tool = TOOL_WASH;
    brush.water = WATER;
    hand_down(hand, &brush, points[0], 0);
    for (guint i = 1; i < route->len; i++)
        hand_move(hand, points[i], 0, fmaxf(SPEED_MM_S, length_mm / LONGEST_S));
    hand_lift(hand, CONTACT_CANCEL);
}

static void paint_core(const struct wash *wash, struct grid *core, int radius_px)
{
    FOR_EACH_PIXEL (at, core->box) {
        if (!*grid_cell(core, at))
            continue;
        struct grid part = grid_take_region(core, at);
        g_autoptr(GArray) route = route_through(&part, radius_px * 3 / 2);
        paint_route(wash, route, radius_px);
        grid_finish(&part);
    }
}

static void paint_regions(const struct wash *wash, struct grid *area, int radius_px, size_t least_px);

/* At a radius of 1 the core is the whole region, which ends the search. */
static void paint_region(const struct wash *wash, const struct grid *region, int radius_px)
{
    struct grid depths = grid_copy(region);
    grid_measure(&depths, region, 0);
    float missable_px = (1 - REACHED_SHARE) * (float)grid_count(region);
    for (bool painted = false; !painted; radius_px /= 2) {
        struct grid core = core_of(&depths, radius_px);
        struct grid rest = beyond_reach(region, &core, radius_px);
        painted = (float)grid_count(&rest) <= missable_px;
        if (painted) {
            paint_core(wash, &core, radius_px);
            paint_regions(wash, &rest, radius_px / 2, SPECK_PX);
        }
        grid_finish(&core);
        grid_finish(&rest);
    }
    grid_finish(&depths);
}

static void paint_regions(const struct wash *wash, struct grid *area, int radius_px, size_t least_px)
{
    FOR_EACH_PIXEL (at, area->box) {
        if (!*grid_cell(area, at))
            continue;
        struct grid region = grid_take_region(area, at);
        if (grid_count(&region) >= least_px)
            paint_region(wash, &region, radius_px);
        grid_finish(&region);
    }
}

void wash_paint(struct hand *hand, const struct mark *shape)
{
    struct grid area = grid_copy(&shape->area);
    paint_regions(&(struct wash){hand, mark_tone(shape)}, &area, BROADEST_RADIUS_PX, 1);
    grid_finish(&area);
}
