#include "exhibit/agenda.h"

#include <stdlib.h>
#include <string.h>

#include "util/alloc.h"

void agenda_init(struct agenda *agenda)
{
    *agenda = (struct agenda){.room = 1024};
    agenda->events = alloc_zeroed(agenda->room, sizeof *agenda->events);
}

void agenda_finish(struct agenda *agenda)
{
    free(agenda->events);
    *agenda = (struct agenda){0};
}

static void make_room(struct agenda *agenda)
{
    agenda->end -= agenda->first;
    memmove(agenda->events, agenda->events + agenda->first, agenda->end * sizeof *agenda->events);
    agenda->first = 0;
    if (agenda->end <= agenda->room / 2)
        return;
    agenda->room *= 2;
    agenda->events = alloc_resize(agenda->events, agenda->room, sizeof *agenda->events);
}

int64_t agenda_add(struct agenda *agenda, struct stroke_event event)
{
    if (event.contact.time_ns > agenda->latest_ns)
        agenda->latest_ns = event.contact.time_ns;
    event.contact.time_ns = agenda->latest_ns;
    if (agenda->end == agenda->room)
        make_room(agenda);
    agenda->events[agenda->end++] = event;
    return agenda->latest_ns;
}

const struct stroke_event *agenda_take(struct agenda *agenda, int64_t time_ns)
{
    if (time_ns > agenda->latest_ns)
        agenda->latest_ns = time_ns;
    if (agenda_is_empty(agenda) || agenda->events[agenda->first].contact.time_ns > time_ns)
        return NULL;
    return &agenda->events[agenda->first++];
}
