#include "wells/wells.h"

#include "wells/dip.h"
#include "wells/guess.h"

static const float palm_mm = 28;
static const int64_t choice_ns = WELLS_CHOICE_S * NS_PER_S;

static void end_choices(struct wells *wells)
{
    for (int i = 0; i < STATION_LIMIT; i++)
        wells->stations[i] = (struct well_station){WELL_NONE, .active_ns = -choice_ns};
}

void wells_init(struct wells *wells, const struct settings *settings, struct vec2 sheet_mm, uint32_t seed,
                struct wells_sink sink)
{
    *wells = (struct wells){settings, sink, well_layout_make(settings, sheet_mm),
                            .random = random_seeded(seed, 0)};
    end_choices(wells);
}

bool wells_retune(struct wells *wells)
{
    struct well_layout layout = well_layout_make(wells->settings, wells->layout.sheet_mm);
    if (well_layout_is_same(&layout, &wells->layout))
        return false;
    wells->layout = layout;
    end_choices(wells);
    for (struct well_finger *finger = wells->fingers; finger < wells->fingers + LENGTH(wells->fingers);
         finger++) {
        finger->station = 0;
        finger->state = finger->state == FINGER_DIPPING ? FINGER_IGNORED : finger->state;
    }
    return true;
}

static bool is_down(const struct well_finger *finger)
{
    return finger->state != FINGER_NONE && finger->state != FINGER_LIFTED;
}

static struct well_finger *find_finger(struct wells *wells, uint32_t id)
{
    for (struct well_finger *finger = wells->fingers; finger < wells->fingers + LENGTH(wells->fingers);
         finger++) {
        if (is_down(finger) && finger->contact.id == id)
            return finger;
    }
    return NULL;
}

/* The place that has been free the longest. */
static struct well_finger *free_finger(struct wells *wells)
{
    struct well_finger *oldest = NULL;
    for (struct well_finger *finger = wells->fingers; finger < wells->fingers + LENGTH(wells->fingers);
         finger++) {
        if (!is_down(finger) && (!oldest || finger->contact.time_ns < oldest->contact.time_ns))
            oldest = finger;
    }
    return oldest;
}

static void note_activity(struct well_station *station, int64_t time_ns)
{
    if (wells_is_idle(station, time_ns))
        station->choice = WELL_NONE;
    station->active_ns = time_ns;
}

static bool is_off_its_well(const struct wells *wells, const struct well_finger *finger)
{
    return well_layout_find(&wells->layout, finger->station, finger->contact.position_mm) == WELL_NONE;
}

static bool seal_is_carried(const struct wells *wells, int station)
{
    for (const struct well_finger *finger = wells->fingers; finger < wells->fingers + LENGTH(wells->fingers);
         finger++) {
        if (finger->state == FINGER_DIPPING && finger->well == WELL_SEAL && finger->station == station &&
            is_off_its_well(wells, finger))
            return true;
    }
    return false;
}

/* What a finger brings straight from a well is its own, whatever others have done meanwhile. */
static enum well choice_of(const struct wells *wells, const struct well_finger *finger)
{
    if (finger->well < WELL_PRINT)
        return finger->well;
    enum well choice = wells->stations[finger->station].choice;
    return choice == WELL_SEAL && seal_is_carried(wells, finger->station) ? WELL_NONE : choice;
}

static void begin_painting(struct wells *wells, struct well_finger *finger)
{
    struct well_station *station = &wells->stations[finger->station];
    struct contact contact = finger->contact;
    note_activity(station, contact.time_ns);
    bool is_eraser = contact.brush.dense + contact.brush.light == 0 && wells->settings->brush.tone > 0;
    enum well well = is_eraser || contact.size_mm > palm_mm ? WELL_NONE : choice_of(wells, finger);
    contact.phase = CONTACT_DOWN;
    contact.brush = dip_brush(contact.brush, well, wells->settings, &wells->random);
    contact.brush.turn_deg = well == WELL_SEAL ? wells->layout.stations[finger->station].turn_deg : 0;
    if (well == WELL_SEAL && station->choice == WELL_SEAL)
        station->choice = WELL_NONE;
    station->is_unused = false;
    finger->state = FINGER_PAINTING;
    wells->sink.paint(wells->sink.context, &contact);
}

static void dip(struct well_station *station, struct well_finger *finger)
{
    note_activity(station, finger->landed_ns);
    finger->displaced = station->choice;
    station->choice = finger->well;
    station->is_unused = true;
    station->dipped_ns = finger->landed_ns;
}

/* A panel sees the first edge of a palm before the rest, so it may have chosen already. */
static void ignore_palm(struct well_station *station, struct well_finger *finger)
{
    finger->state = FINGER_IGNORED;
    if (station->choice != finger->well)
        return;
    station->choice = finger->displaced;
    station->is_unused = false;
}

static void note_company(struct wells *wells, int station, int64_t time_ns)
{
    for (size_t i = 0; i < LENGTH(wells->fingers); i++) {
        if (is_down(&wells->fingers[i]) && wells->fingers[i].station != station)
            wells->company_until_ns = time_ns + WELLS_COMPANY_S * NS_PER_S;
    }
}

static void land(struct wells *wells, const struct contact *contact)
{
    int nearest = well_layout_nearest_station(&wells->layout, contact->position_mm);
    enum well well = well_layout_find(&wells->layout, nearest, contact->position_mm);
    int station = well == WELL_NONE ? guess_station(wells, contact) : nearest;
    note_company(wells, station, contact->time_ns);
    struct well_finger *finger = free_finger(wells);
    if (!finger)
        return;
    *finger = (struct well_finger){FINGER_DIPPING, *contact, station, well, contact->time_ns, WELL_NONE};
    if (well == WELL_NONE)
        begin_painting(wells, finger);
    else if (contact->size_mm > palm_mm)
        finger->state = FINGER_IGNORED;
    else if (well < WELL_PRINT)
        dip(&wells->stations[station], finger);
}

/* A finger may slide from a well straight onto the paper. A seal is carried, and lands where it is let go. */
static void leave_well(struct wells *wells, struct well_finger *finger)
{
    const struct contact *contact = &finger->contact;
    enum contact_phase leaving = finger->well == WELL_SEAL ? CONTACT_UP : CONTACT_MOVE;
    if (contact->size_mm > palm_mm)
        ignore_palm(&wells->stations[finger->station], finger);
    else if (contact->phase == leaving && is_off_its_well(wells, finger))
        begin_painting(wells, finger);
}

static void follow(struct wells *wells, struct well_finger *finger, const struct contact *contact)
{
    struct contact before = finger->contact;
    finger->contact = contact->phase == CONTACT_MOVE ? *contact : before;
    finger->contact.brush = before.brush;
    finger->contact.phase = contact->phase;
    finger->contact.time_ns = contact->time_ns;
    if (finger->state == FINGER_DIPPING)
        leave_well(wells, finger);
    if (finger->state == FINGER_PAINTING) {
        note_activity(&wells->stations[finger->station], contact->time_ns);
        wells->sink.paint(wells->sink.context, contact);
    }
    if (contact->phase != CONTACT_MOVE)
        finger->state = finger->state == FINGER_PAINTING ? FINGER_LIFTED : FINGER_NONE;
}

static void cancel(struct wells *wells, struct well_finger *finger, int64_t time_ns)
{
    follow(wells, finger, &(struct contact){finger->contact.id, CONTACT_CANCEL, .time_ns = time_ns});
}

void wells_take(struct wells *wells, const struct contact *contact)
{
    wells_advance(wells, contact->time_ns);
    struct well_finger *finger = find_finger(wells, contact->id);
    if (finger && contact->phase == CONTACT_DOWN)
        cancel(wells, finger, contact->time_ns);
    if (contact->phase == CONTACT_DOWN)
        land(wells, contact);
    else if (finger)
        follow(wells, finger, contact);
}

void wells_cancel_all(struct wells *wells, int64_t time_ns)
{
    for (struct well_finger *finger = wells->fingers; finger < wells->fingers + LENGTH(wells->fingers);
         finger++) {
        if (is_down(finger))
            cancel(wells, finger, time_ns);
    }
}

static bool is_holding(const struct well_finger *finger)
{
    return finger->state == FINGER_DIPPING && finger->well >= WELL_PRINT;
}

static float share_held(const struct well_finger *finger, int64_t time_ns)
{
    return is_holding(finger) ? (float)(seconds_of(time_ns - finger->landed_ns) / WELLS_HOLD_S) : 0;
}

void wells_advance(struct wells *wells, int64_t time_ns)
{
    for (struct well_finger *finger = wells->fingers; finger < wells->fingers + LENGTH(wells->fingers);
         finger++) {
        if (share_held(finger, time_ns) < 1)
            continue;
        finger->state = FINGER_IGNORED;
        wells->sink.act(wells->sink.context, finger->well, finger->station);
    }
}

bool wells_are_held(const struct wells *wells)
{
    bool is_held = false;
    for (size_t i = 0; i < LENGTH(wells->fingers); i++)
        is_held |= is_holding(&wells->fingers[i]);
    return is_held;
}

float wells_ring(const struct wells *wells, int station, enum well well, int64_t time_ns)
{
    const struct well_station *own = &wells->stations[station];
    float share = own->choice == well ? 1 - (float)seconds_of(time_ns - own->active_ns) / WELLS_CHOICE_S : 0;
    for (size_t i = 0; well >= WELL_PRINT && i < LENGTH(wells->fingers); i++) {
        if (wells->fingers[i].station == station && wells->fingers[i].well == well)
            share = fmaxf(share, share_held(&wells->fingers[i], time_ns));
    }
    return clampf(share, 0, 1);
}

int64_t wells_settled_ns(const struct wells *wells)
{
    int64_t settled_ns = 0;
    for (const struct well_station *station = wells->stations; station < wells->stations + STATION_LIMIT;
         station++) {
        if (station->choice != WELL_NONE && station->active_ns + choice_ns > settled_ns)
            settled_ns = station->active_ns + choice_ns;
    }
    return settled_ns;
}
