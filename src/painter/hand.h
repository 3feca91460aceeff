#pragma once

#include "brush/path.h"
#include "input/contact.h"

/* Moves a pen over the sheet at a human pace, and reports it as any device would. */
struct hand {
    contact_handler *handler;
    void *context;
    struct affine to_sheet; /* from the painter's own units; it may scale and mirror */
    int64_t time_ns;
    struct vec2 position_mm;
    uint32_t strokes;
};

#define GESTURE_KNOTS 7

/* One stroke, in the painter's units. */
struct gesture {
    struct curve curve;
    struct brush_spec brush;
    float duration_s;
    float pressures[GESTURE_KNOTS]; /* evenly spaced along it */
    struct vec2 tilt_deg;
    bool flicks; /* lifts while moving, which leaves a tail */
};

void hand_paint(struct hand *hand, const struct gesture *gesture);
void hand_pause(struct hand *hand, float duration_s);

/* Leaves `from` at that angle, and turns evenly by `turn` radians. */
struct curve hand_arc(struct vec2 from, float angle, float length, float turn);
