#pragma once

#include "daemon/easel.h"
#include "daemon/outlet.h"
#include "daemon/pacer.h"
#include "daemon/show_status.h"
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

/*
 * For the rest of the daemon, which also may use `easel`. After changing the sheet, call
 * show_request_frame(). The event sources that drive the show are in daemon/cues.h.
 */

void show_get_status(const struct show *show, struct show_status *status);
void show_request_frame(struct show *show);

/* While it is off the screens sleep, touches are ignored and the ink dries. */
void show_set_display_on(struct show *show, bool is_on);

/* False while frames are wanted and keep failing, though all else was tried. An absent screen is healthy. */
bool show_makes_progress(const struct show *show);

/* Call after changing the settings that show_init() was given. Those of display and input apply at once. */
void show_apply_settings(struct show *show);

/*
 * `moyun calibrate` starts one, polls it, and stops it. It also ends by itself. Starting is refused with no
 * display or no device to calibrate.
 */
bool show_start_calibration(struct show *show, struct problem *problem);
void show_stop_calibration(struct show *show);
struct calibration_status show_calibration(const struct show *show);

/* The rest is for the cues. */

/* Follows screens as they come and go. False if the show cannot go on; the log says why. */
bool show_find_screen(struct show *show, bool probes);

void show_read_input(struct show *show);
void show_read_flip(struct show *show);

enum activity show_activity(const struct show *show);

/* When show_act() should next be called. Any other call may change it. */
int64_t show_due_ns(const struct show *show);
void show_act(struct show *show);
