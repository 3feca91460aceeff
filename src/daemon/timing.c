#include "daemon/timing.h"

void timing_note_input(struct timing *timing, int64_t time_ns)
{
    if (!timing->waiting_input_ns || time_ns < timing->waiting_input_ns)
        timing->waiting_input_ns = time_ns;
}

void timing_note_frame(struct timing *timing, int64_t cost_ns)
{
    histogram_add(&timing->frame, cost_ns);
    timing->drawn_input_ns = timing->waiting_input_ns;
    timing->waiting_input_ns = 0;
}

void timing_note_flip(struct timing *timing, int64_t time_ns)
{
    if (timing->drawn_input_ns)
        histogram_add(&timing->input_to_flip, time_ns - timing->drawn_input_ns);
    if (timing->last_flip_ns)
        histogram_add(&timing->flip_gap, time_ns - timing->last_flip_ns);
    timing->drawn_input_ns = 0;
    timing->last_flip_ns = time_ns;
}

void timing_note_rest(struct timing *timing)
{
    timing->waiting_input_ns = timing->drawn_input_ns = timing->last_flip_ns = 0;
}

void timing_report(struct timing *timing)
{
    histogram_report(&timing->frame, "frame time");
    histogram_report(&timing->flip_gap, "flip gap");
    histogram_report(&timing->input_to_flip, "input to flip");
}
