#pragma once

#include <stddef.h>

#include "input/stroke_reader.h"

/* Events that wait for their time. */
struct agenda {
    struct stroke_event *events;
    size_t first, end, room;
    int64_t latest_ns;
};

void agenda_init(struct agenda *agenda);
void agenda_finish(struct agenda *agenda);

/* One that is stamped earlier than any time seen before takes that time instead, which is returned. */
int64_t agenda_add(struct agenda *agenda, struct stroke_event event);

/* The next event up to that time, or NULL. It lasts until the next call. */
const struct stroke_event *agenda_take(struct agenda *agenda, int64_t time_ns);

static inline bool agenda_is_empty(const struct agenda *agenda)
{
    return agenda->first == agenda->end;
}
