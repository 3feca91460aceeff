#pragma once

#include "daemon/easel.h"
#include "daemon/outlet.h"
#include "daemon/pacer.h"
#include "daemon/timing.h"
#include "input/device/seat.h"

/* Takes touches to the sheet and the sheet to the screen, one frame at a time. The event loop drives it. */
struct show {
    const struct settings *settings;
    const char *record_path;
    struct seat *seat;
    struct outlet outlet;
    struct output output;
    struct easel easel;
    struct pacer pacer;
    struct timing timing;
    bool needs_frame;         /* whatever the engine says: the display is new, or the cursor is up */
    int64_t flip_deadline_ns; /* 0 unless a flip is pending */
    int64_t cursor_until_ns;
};

/* Logs why it fails. */
bool show_init(struct show *show, const struct settings *settings, const char *record_path);

/* False if the recording is incomplete. */
bool show_finish(struct show *show);

/* Follows screens as they come and go. False if the show cannot go on; the log says why. */
bool show_find_screen(struct show *show, bool probes);

void show_read_input(struct show *show);
void show_read_flip(struct show *show);

enum activity show_activity(const struct show *show);

/* When show_act() should next be called. Any other call may change it. */
int64_t show_due_ns(const struct show *show);
void show_act(struct show *show);
