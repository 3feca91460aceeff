#include "painter/attract.h"

#include <stdlib.h>

#include "painter/programme.h"
#include "util/alloc.h"
#include "util/clock.h"

/* A resting finger sends nothing, but one that is silent for this long is a thing left on the table. */
static const float longest_hold_s = 600;
static const int64_t renewing_poll_ns = NS_PER_S / 2;
static const int64_t preparing_poll_ns = NS_PER_S / 20;
/* After a longer stall it goes on from where it was, and does not rush to catch up. */
static const int64_t longest_lag_ns = NS_PER_S / 4;

struct attract {
    struct attract_setup setup;
    struct programme *programme;
    enum attract_phase phase;
    bool sheet_is_own;
    bool keeps_everything;

    struct stroke_ids visitors;
    int64_t touched_ns, room_until_ns;

    const struct score *score;
    size_t next_event;
    int64_t start_ns;
    struct voices voices;
};

struct attract *attract_create(const struct attract_setup *setup)
{
    struct attract *attract = alloc_zeroed(1, sizeof *attract);
    attract->setup = *setup;
    attract->programme = programme_create(setup->seed, setup->sheet_mm, setup->brush);
    attract->touched_ns = setup->time_ns;
    return attract;
}

void attract_destroy(struct attract *attract)
{
    if (attract)
        programme_destroy(attract->programme);
    free(attract);
}

/* A drawing's own ids could be a device's. */
static void play(struct attract *attract, struct contact contact)
{
    if (voices_assign(&attract->voices, &contact))
        attract->setup.handler(attract->setup.context, &contact);
}

/* They rise while still moving, so each stroke ends in a tail and not a stump. */
static void lift_brushes(struct attract *attract, int64_t time_ns)
{
    voices_end_all(&attract->voices, CONTACT_UP, time_ns, attract->setup.handler, attract->setup.context);
}

static void stand_back(struct attract *attract, int64_t time_ns)
{
    lift_brushes(attract, time_ns);
    attract->phase = ATTRACT_WAITING;
}

void attract_interrupt(struct attract *attract, int64_t time_ns)
{
    if (time_ns > attract->touched_ns)
        attract->touched_ns = time_ns;
    if (attract->sheet_is_own)
        attract->room_until_ns = attract->touched_ns + ATTRACT_ROOM_S * NS_PER_S;
    attract->sheet_is_own = false;
    stand_back(attract, attract->touched_ns);
}

void attract_notice(struct attract *attract, const struct contact *contact)
{
    stroke_ids_follow(&attract->visitors, contact);
    attract_interrupt(attract, contact->time_ns);
}

static int64_t wait_for_quiet(struct attract *attract, int64_t time_ns)
{
    float quiet_s =
        fmaxf(attract->setup.settings->attract.after_s, attract->visitors.count ? longest_hold_s : 0);
    int64_t due_ns = attract->touched_ns + nanoseconds_of(quiet_s);
    if (time_ns >= due_ns) {
        attract->visitors.count = 0;
        attract->phase = ATTRACT_RENEWING;
    }
    return due_ns;
}

static int64_t renew(struct attract *attract, int64_t time_ns, bool sheet_is_clear)
{
    if (!sheet_is_clear || !programme_begin(attract->programme, attract->setup.settings))
        return time_ns + renewing_poll_ns;
    attract->phase = ATTRACT_PREPARING;
    return time_ns + preparing_poll_ns;
}

static int64_t prepare(struct attract *attract, int64_t time_ns)
{
    attract->score = programme_take(attract->programme);
    if (attract->score) {
        attract->phase = ATTRACT_PAINTING;
        attract->sheet_is_own = true;
        attract->next_event = 0;
        attract->start_ns = time_ns;
    }
    return time_ns + preparing_poll_ns;
}

static int64_t paint(struct attract *attract, int64_t time_ns)
{
    const struct score *score = attract->score;
    int64_t lag_ns = time_ns - attract->start_ns - score->events[attract->next_event].contact.time_ns;
    if (lag_ns > longest_lag_ns)
        attract->start_ns += lag_ns;
    for (; attract->next_event < score->count; attract->next_event++) {
        struct contact contact = score->events[attract->next_event].contact;
        contact.time_ns += attract->start_ns;
        if (contact.time_ns > time_ns)
            return contact.time_ns;
        play(attract, contact);
    }
    lift_brushes(attract, time_ns);
    attract->phase = ATTRACT_RESTING;
    attract->start_ns = time_ns;
    return time_ns;
}

static int64_t rest(struct attract *attract, int64_t time_ns)
{
    int64_t due_ns = attract->start_ns + ATTRACT_REST_S * NS_PER_S;
    if (time_ns >= due_ns)
        attract->phase = ATTRACT_RENEWING;
    return due_ns;
}

static int64_t run_phase(struct attract *attract, int64_t time_ns, bool sheet_is_clear)
{
    switch (attract->phase) {
    case ATTRACT_WAITING:
        return wait_for_quiet(attract, time_ns);
    case ATTRACT_RENEWING:
        return renew(attract, time_ns, sheet_is_clear);
    case ATTRACT_PREPARING:
        return prepare(attract, time_ns);
    case ATTRACT_PAINTING:
        return paint(attract, time_ns);
    default:
        return rest(attract, time_ns);
    }
}

int64_t attract_advance(struct attract *attract, int64_t time_ns, struct attract_sheet sheet)
{
    attract->keeps_everything = sheet.keeps_everything;
    if (time_ns >= attract->room_until_ns)
        attract->room_until_ns = 0;
    int64_t due_ns = CLOCK_NEVER;
    if (attract->setup.settings->attract.after_s == 0) {
        stand_back(attract, time_ns);
    } else {
        /* It stops at a picture just begun, so that no phase hangs on how quick the thread is. */
        enum attract_phase phase;
        do {
            phase = attract->phase;
            due_ns = run_phase(attract, time_ns, sheet.is_clear);
        } while (attract->phase != phase && attract->phase != ATTRACT_PREPARING);
    }
    return attract->room_until_ns ? sooner(attract->room_until_ns, due_ns) : due_ns;
}

enum attract_phase attract_phase(const struct attract *attract)
{
    return attract->phase;
}

enum attract_wish attract_wish(const struct attract *attract)
{
    if (attract->keeps_everything && !attract->sheet_is_own)
        return ATTRACT_WISH_NONE;
    if (attract->phase == ATTRACT_RENEWING)
        return ATTRACT_WISH_FRESH_SHEET;
    return attract->phase == ATTRACT_WAITING && attract->room_until_ns ? ATTRACT_WISH_ROOM
                                                                       : ATTRACT_WISH_NONE;
}

bool attract_owns_sheet(const struct attract *attract)
{
    return attract->sheet_is_own;
}
