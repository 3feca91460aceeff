#pragma once

#include "../gpu/desk.h"
#include "exhibit/host.h"

#define TABLE_PLACES 6

/* A desk with a host, and people who come to it. It must not move. */
struct table {
    struct settings settings;
    struct desk desk;
    struct host host;
    struct random random;
    int strokes, clears; /* that reached the engine */
    struct visitor {
        int64_t leaves_ns, next_ns; /* when they next lift or land */
        bool is_down, is_dipping;
        struct contact contact;
        float heading, turning, speed_mm_s;
    } visitors[TABLE_PLACES];
};

void table_init(struct table *table, const struct settings *settings, int width_px, int height_px);
void table_finish(struct table *table);

/* Someone stands at that place for so long, and scribbles without a rest. */
void table_admit(struct table *table, int place, float stay_s);

void table_run(struct table *table, float duration_s);

/* A finger lands and stays, or lifts. */
void table_touch(struct table *table, uint32_t id, enum contact_phase phase, struct vec2 at_mm);

/* Leaves the frame in desk.rgba, with the wells. */
void table_look(struct table *table);

/* The share of the sheet that is bare paper, or all but. */
double table_clear_share(struct table *table);
