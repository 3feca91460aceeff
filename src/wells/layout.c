#include "wells/layout.h"

#include <string.h>

/* In widths of a well. */
static const float spacing = 1.3F, inset = 0.85F;

static const float elbow_room_mm = 190;

static void choose_wells(struct well_layout *layout, const struct settings *settings)
{
    bool is_basin = settings->exhibit.mode == MODE_BASIN;
    const bool is_offered[WELL_NONE] = {
        [WELL_DENSE] = true,
        [WELL_LIGHT] = true,
        [WELL_WATER] = true,
        [WELL_BREATH] = settings->air.moves == TOGGLE_ON,
        [WELL_SEAL] = settings->seal.size_mm > 0 && !is_basin,
        [WELL_PRINT] = is_basin,
        [WELL_KEEP] = *settings->keep.base_url,
    };
    for (enum well well = 0; well < WELL_NONE; well++) {
        if (is_offered[well])
            layout->wells[layout->well_count++] = well;
    }
}

static float edge_length_mm(const struct well_layout *layout, int edge)
{
    return edge % 2 ? layout->sheet_mm.y : layout->sheet_mm.x;
}

static int stations_along(const struct well_layout *layout, int edge)
{
    return clampi((int)(edge_length_mm(layout, edge) / elbow_room_mm), 1, STATION_LIMIT / 4);
}

/* Edges count clockwise from the bottom. */
static void add_edge(struct well_layout *layout, int edge)
{
    struct vec2 right = vec2_heading(radians(90.0F * edge));
    struct vec2 outward = {-right.y, right.x};
    struct vec2 middle_mm = vec2_along(vec2_scale(layout->sheet_mm, 0.5F), outward,
                                       edge_length_mm(layout, edge + 1) / 2 - inset * layout->size_mm);
    int count = stations_along(layout, edge);
    for (int i = 0; i < count; i++) {
        float along_mm = ((i + 0.5F) / count - 0.5F) * edge_length_mm(layout, edge);
        layout->stations[layout->station_count++] =
            (struct station_place){vec2_along(middle_mm, right, along_mm), 90.0F * edge};
    }
}

struct well_layout well_layout_make(const struct settings *settings, struct vec2 sheet_mm)
{
    enum { BOTTOM = 1, LEFT = 2, TOP = 4, RIGHT = 8 };
    static const int edge_bits[] = {
        [WELLS_ALL] = BOTTOM | LEFT | TOP | RIGHT,
        [WELLS_BOTTOM] = BOTTOM,
        [WELLS_TOP_AND_BOTTOM] = TOP | BOTTOM,
        [WELLS_SIDES] = LEFT | RIGHT,
        [WELLS_BOTTOM_AND_SIDES] = BOTTOM | LEFT | RIGHT,
    };
    struct well_layout layout = {sheet_mm, settings->wells.size_mm, .edges = settings->wells.edges};
    choose_wells(&layout, settings);
    float row_and_corners = layout.well_count * spacing + 4 * inset;
    for (int edge = 0; edge < 2; edge++) {
        float room_mm = edge_length_mm(&layout, edge) / stations_along(&layout, edge);
        layout.size_mm = fminf(layout.size_mm, room_mm / row_and_corners);
    }
    for (int edge = 0; edge < 4; edge++) {
        if (edge_bits[layout.edges] >> edge & 1)
            add_edge(&layout, edge);
    }
    return layout;
}

bool well_layout_is_same(const struct well_layout *a, const struct well_layout *b)
{
    return a->edges == b->edges && a->size_mm == b->size_mm &&
           memcmp(a->wells, b->wells, sizeof a->wells) == 0;
}

struct vec2 well_layout_right(const struct well_layout *layout, int station)
{
    return vec2_heading(radians(layout->stations[station].turn_deg));
}

struct vec2 well_layout_centre(const struct well_layout *layout, int station, enum well well)
{
    int place = 0;
    while (place < layout->well_count - 1 && layout->wells[place] != well)
        place++;
    return vec2_along(layout->stations[station].centre_mm, well_layout_right(layout, station),
                      (place - (layout->well_count - 1) / 2.0F) * spacing * layout->size_mm);
}

int well_layout_nearest_station(const struct well_layout *layout, struct vec2 at_mm)
{
    int nearest = 0;
    for (int i = 1; i < layout->station_count; i++) {
        if (vec2_distance(layout->stations[i].centre_mm, at_mm) <
            vec2_distance(layout->stations[nearest].centre_mm, at_mm))
            nearest = i;
    }
    return nearest;
}

/* Each takes the whole square around it, so that a finger between two leaves no blot. */
enum well well_layout_find(const struct well_layout *layout, int station, struct vec2 at_mm)
{
    for (int i = 0; i < layout->well_count && layout->station_count; i++) {
        struct vec2 offset = vec2_sub(at_mm, well_layout_centre(layout, station, layout->wells[i]));
        if (fmaxf(fabsf(offset.x), fabsf(offset.y)) <= spacing / 2 * layout->size_mm)
            return layout->wells[i];
    }
    return WELL_NONE;
}
