#pragma once

#include <stdbool.h>

#include "settings/settings.h"
#include "util/vec2.h"

#define STATION_LIMIT 8

/* In the order in which a visitor sees them. The last two act when held; the others load the brush. */
enum well { WELL_DENSE, WELL_LIGHT, WELL_WATER, WELL_BREATH, WELL_SEAL, WELL_PRINT, WELL_KEEP, WELL_NONE };

/* A station is a row of wells at an edge, for whoever stands there. */
struct well_layout {
    struct vec2 sheet_mm;
    float size_mm;
    enum well_edges edges;
    enum well wells[WELL_NONE];
    int well_count;
    struct station_place {
        struct vec2 centre_mm;
        float turn_deg; /* clockwise from the bottom edge's */
    } stations[STATION_LIMIT];
    int station_count;
};

struct well_layout well_layout_make(const struct settings *settings, struct vec2 sheet_mm);
bool well_layout_is_same(const struct well_layout *a, const struct well_layout *b);

/* Towards the right hand of whoever stands there. */
struct vec2 well_layout_right(const struct well_layout *layout, int station);

struct vec2 well_layout_centre(const struct well_layout *layout, int station, enum well well);
int well_layout_nearest_station(const struct well_layout *layout, struct vec2 at_mm);

/* Of that station; WELL_NONE if there is none at that place. */
enum well well_layout_find(const struct well_layout *layout, int station, struct vec2 at_mm);
