#pragma once

#include "daemon/calibrator.h"
#include "daemon/courier.h"
#include "daemon/easel.h"
#include "daemon/outlet.h"
#include "daemon/pacer.h"
#include "daemon/saver.h"
#include "daemon/snapshot.h"
#include "daemon/timing.h"

#define SEARCH_AT_ONCE 0 /* as `search_due_ns`: even while somebody paints */

/* Takes touches to the sheet and the sheet to the screens, one frame at a time. The event loop drives it. */
struct show {
    struct settings *settings;
    struct problem size_fault;       /* empty unless the sizes in them were too large, and were given up */
    struct display_settings applied; /* what the screens were chosen by */
    const char *record_path;
    struct intake intake;
    struct calibrator calibrator;
    struct outlet outlet;
    struct easel easel;
    struct saver saver;
    struct snapshot snapshot; /* whoever begins one finishes it */
    struct courier courier;
    struct pacer pacer;
    struct timing timing;
    bool needs_frame; /* whatever the engine says */
    int64_t cursor_until_ns;
    int64_t search_due_ns, acted_ns;
    int64_t mirror_cost_ns, mirror_drawn_ns;
    uint64_t frames_drawn;
};

/* Logs why it fails. Finish it either way. */
bool show_init(struct show *show, struct settings *settings, const char *record_path);

/* False if the recording is incomplete. */
bool show_finish(struct show *show);

/*
 * For the rest of the daemon, which may also use `easel`, and then calls show_request_frame().
 * The event sources that drive the show are in daemon/cues.h.
 */

void show_get_status(const struct show *show, struct show_status *status);
void show_request_frame(struct show *show);

/* While it is off the screens sleep, touches are ignored and the ink dries. */
void show_set_display_on(struct show *show, bool is_on);

/* False while frames are wanted and keep failing, though all else was tried. An absent screen is healthy. */
bool show_makes_progress(const struct show *show);

/* Call after changing the settings that show_init() was given. False if the GPU has no room: undo the change.
 */
bool show_apply_settings(struct show *show);

/*
 * `moyun calibrate` starts one, polls it, and stops it. It also ends by itself. Starting is refused with no
 * display or no device to calibrate.
 */
bool show_start_calibration(struct show *show, struct problem *problem);
void show_stop_calibration(struct show *show);
struct calibration_status show_calibration(const struct show *show);

/* Compiling shaders in software, with none cached, can outlast both the watchdog and the time to start. */
void show_ask_for_patience(void);

/* The rest is for the cues. Those that return false cannot go on, and the log says why. */

/* `probes` asks the monitors themselves, which is slow. */
bool show_find_screen(struct show *show, bool probes);

/* A render node has appeared. A GPU's driver can load after the display's. */
void show_note_new_gpu(struct show *show);

/* Behind another virtual console it holds no card, and ignores touches. */
void show_set_in_front(struct show *show, bool is_in_front);

void show_read_input(struct show *show);
void show_read_flip(struct show *show);

enum activity show_activity(const struct show *show);

/* When show_act() should next be called. Any other call may change it. */
int64_t show_due_ns(const struct show *show);
bool show_act(struct show *show);
