#pragma once

#include "air/air.h"
#include "basin/basin.h"

/* A basin that stands in for a sheet, and gives way to it for a while after a print. All zeros is none. */
struct marbling {
    struct basin *basin;
    struct sheet *sheet;
    int steps_per_tick;
    int steps_left;  /* in this advance */
    int64_t stepped; /* the number of the last */
    int64_t touched_ns, printed_ns;
    bool shows_print;
    bool was_drawn_over; /* the picture, by the print */
    bool is_live;        /* a print gives way by itself */
    bool hurries;        /* the water clears in a few seconds */
};

/* Logs why it fails. Finish it either way. */
bool marbling_init(struct marbling *marbling, struct sheet *sheet, const struct settings *settings);
void marbling_finish(struct marbling *marbling);

/* All but printing do nothing, or say no, if there is none. */

void marbling_take(struct marbling *marbling, const struct contact *contact);
void marbling_clear(struct marbling *marbling);

/* Onto a sheet that has just been cleared. */
void marbling_print(struct marbling *marbling, int64_t time_ns);

/* Takes the step that belongs to that time, if any are left, and skips those before it. */
void marbling_step(struct marbling *marbling, const struct air *air, int64_t time_ns);

bool marbling_flows(const struct marbling *marbling);
bool marbling_drifts(const struct marbling *marbling);

/* False if the sheet is to be shown. */
bool marbling_shade(struct marbling *marbling, const struct gpu_texture *picture);

/* To and from the sheet's floating layer, which is the one that is saved. */
void marbling_keep(struct marbling *marbling, bool exactly);
void marbling_restore(struct marbling *marbling);
