#pragma once

#include "input/contact.h"

/* Moves one brush over the page, keeps the time, and reports contacts on the sheet. */
struct hand {
    contact_handler *handler;
    void *context;
    struct vec2 origin_mm; /* of the page */
    float pixel_mm;

    double time_s;
    struct vec2 at_px;
    struct contact contact; /* the last one reported; its id counts the strokes */
};

void hand_down(struct hand *hand, const struct brush_spec *brush, struct vec2 at_px, float pressure);
void hand_move(struct hand *hand, struct vec2 to_px, float pressure, float speed_mm_s);
void hand_lift(struct hand *hand, enum contact_phase phase);
