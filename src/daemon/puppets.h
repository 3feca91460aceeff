#pragma once

#include "daemon/show.h"
#include "input/osc/ration.h"

#define PUPPET_LIMIT 16
#define PUPPET_POINT_LIMIT 64
#define PUPPET_PATIENCE_S 5 /* with no word from its sender, a stroke is cancelled */

/* Strokes that are ordered from afar. Places run from 0 to 1 across and down the sheet. Set `show`. */
struct puppets {
    struct show *show;
    bool has_brush; /* otherwise they take the one in the settings */
    struct brush_spec brush;
    struct ration ink;
    struct puppet {
        bool is_down;
        double name; /* its sender's; NaN if it follows a path */
        struct vec2 place;
        int64_t due_ns;
        struct puppet_path {
            struct vec2 points[PUPPET_POINT_LIMIT];
            int count;
            int64_t duration_ns;
        } path;
        int64_t began_ns;
    } puppets[PUPPET_LIMIT];
};

/* These need the sheet. A move or a lift of a stroke that is not down does nothing. */
bool puppets_press(struct puppets *puppets, double name, struct vec2 place, float pressure, int64_t time_ns,
                   struct problem *problem);
void puppets_move(struct puppets *puppets, double name, struct vec2 place, float pressure, int64_t time_ns);
void puppets_lift(struct puppets *puppets, double name, int64_t time_ns);

/* A whole stroke, with equal time from each point to the next. */
bool puppets_trace(struct puppets *puppets, const struct puppet_path *path, int64_t time_ns,
                   struct problem *problem);

void puppets_cancel_all(struct puppets *puppets);

int64_t puppets_due_ns(const struct puppets *puppets);
void puppets_act(struct puppets *puppets);
