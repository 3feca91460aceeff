#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "daemon/histogram.h"
#include "input/device/device_info.h"
#include "util/problem.h"

/* What a technician wants to know of the show. Names come from devices, and may hold any bytes. */
struct show_status {
    bool display_is_on;   /* false once it was switched off on purpose */
    bool display_is_lost; /* it should be on, and the table shows nothing */
    bool touch_is_lost;   /* nothing can paint, or only a mouse is left where there was a panel */
    struct problem news;  /* the last word on the table: where it shows, or what it waits for */
    char card[80];        /* empty for none */
    struct screen_status {
        char connector[32]; /* empty for none */
        int width_px, height_px;
        double refresh_hz;
    } table, mirror;
    char gpu[128]; /* empty for none */
    bool gpu_is_software;
    struct device_info devices[DEVICE_LIMIT]; /* device_kind_name() words their kind */
    int device_count;
    uint64_t frames_drawn;
    struct percentiles frame, flip_gap, input_to_flip; /* since the last hourly report */
};

enum calibration_phase {
    CALIBRATION_NONE,    /* none was started */
    CALIBRATION_TARGETS, /* the screen shows a target */
    CALIBRATION_TRIAL,   /* it is stored, and the screen shows live touches */
    CALIBRATION_DONE,    /* it is stored, and the sheet is back */
    CALIBRATION_FAILED,  /* it was stopped, timed out or could not be stored */
};

struct calibration_status {
    enum calibration_phase phase;
    struct problem news; /* a line for the technician: what to do next, or how it ended */
};

/* "none", "targets", "trial", "done" or "failed" */
const char *calibration_phase_name(enum calibration_phase phase);
