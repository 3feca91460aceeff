#pragma once

#include "input/stroke_reader.h"

#define SCORE_EVENT_LIMIT 5000000
#define SCORE_TOUCH_LIMIT_H 24 /* time with a contact down, none of which can be skipped */

/* A whole performance in memory, so that a fault in its last line is found before any painting starts. */
struct score {
    struct vec2 sheet_mm;                    /* 0 if it does not say */
    int picture_width_px, picture_height_px; /* likewise */
    struct stroke_event *events;             /* in time order */
    size_t count, room;
};

/* Takes the rest of the file. The score starts zeroed, and needs finishing even on failure. */
bool score_read(struct score *score, struct stroke_reader *reader, struct problem *problem);
void score_finish(struct score *score);

/* A contact_handler whose context is a score. */
void score_add_contact(void *score, const struct contact *contact);

int64_t score_end_ns(const struct score *score);
