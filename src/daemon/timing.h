#pragma once

#include <stdbool.h>

#include "daemon/histogram.h"

/* How promptly the frames with wet ink reach the screen. All zeros is a fresh start. */
struct timing {
    struct histogram frame, flip_gap, input_to_flip;
    int64_t waiting_input_ns; /* the oldest input that is in no frame yet; 0 for none */
    int64_t drawn_input_ns;   /* the oldest input in the last frame */
    int64_t last_flip_ns;     /* 0 after a rest */
};

void timing_note_input(struct timing *timing, int64_t time_ns);
void timing_note_frame(struct timing *timing, int64_t cost_ns);
void timing_note_flip(struct timing *timing, int64_t time_ns);

/* No frame follows at once, so the wait for the next is nobody's fault. */
void timing_note_rest(struct timing *timing);

/* Logs what was gathered since the last report. */
void timing_report(struct timing *timing);
