#pragma once

#include "input/contact.h"
#include "util/random.h"
#include "wells/layout.h"

#define WELLS_CHOICE_S 12  /* after it was made or last used */
#define WELLS_COMPANY_S 30 /* after fingers of two stations were last down together */
#define WELLS_HOLD_S 1.2

struct wells_sink {
    contact_handler *paint;
    void (*act)(void *context, enum well well, int station); /* for those that are held */
    void *context;
};

/* Takes visitors' contacts, keeps those that are meant for a well, and gives the rest their brushes. */
struct wells {
    const struct settings *settings;
    struct wells_sink sink;
    struct well_layout layout;
    struct random random;
    int64_t company_until_ns;
    struct well_station {
        enum well choice;
        bool is_unused; /* the choice has yet to touch the paper */
        int64_t dipped_ns;
        int64_t active_ns; /* when its visitor last dipped or painted */
    } stations[STATION_LIMIT];
    struct well_finger {
        enum { FINGER_NONE, FINGER_DIPPING, FINGER_IGNORED, FINGER_PAINTING, FINGER_LIFTED } state;
        struct contact contact; /* the latest, with the first's brush */
        int station;
        enum well well;
        int64_t landed_ns;
        enum well displaced; /* the station's choice before it dipped */
    } fingers[2 * CONTACT_LIMIT];
};

static inline bool wells_is_idle(const struct well_station *station, int64_t time_ns)
{
    return time_ns - station->active_ns >= WELLS_CHOICE_S * NS_PER_S;
}

/* The settings are borrowed. */
void wells_init(struct wells *wells, const struct settings *settings, struct vec2 sheet_mm, uint32_t seed,
                struct wells_sink sink);

/* After the settings change. Strokes go on, and if the wells have moved, choices end. True if they have. */
bool wells_retune(struct wells *wells);

void wells_take(struct wells *wells, const struct contact *contact);

/* Ends every stroke that it has begun. */
void wells_cancel_all(struct wells *wells, int64_t time_ns);

/* Call it often while wells_are_held(). */
void wells_advance(struct wells *wells, int64_t time_ns);
bool wells_are_held(const struct wells *wells);

/* How much of its ring a well shows, 0 to 1: a choice runs out, and a hold fills up. */
float wells_ring(const struct wells *wells, int station, enum well well, int64_t time_ns);

/* When the last choice lapses. */
int64_t wells_settled_ns(const struct wells *wells);
