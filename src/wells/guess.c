/*
 * A touch table cannot tell whose finger is whose, so a choice belongs to a station, and a new stroke goes by
 * place and time.
 *
 * Its first claimant is the station of a stroke that has just passed nearby, so that a painter who works
 * across the middle does not get the brush of the visitor opposite, or else the nearest station. If nobody
 * has dipped there, the hand may belong to another station, where somebody has.
 *
 * Example: a lone visitor paints in the middle, a little nearer to the far row, which takes the stroke. They
 * dip in their own row and paint on. The far row stood still meanwhile, so the stroke goes to theirs.
 */
#include "wells/guess.h"

static const float same_hand_mm = 60;
static const float shared_reach = 2; /* a place is a station's alone if the other is this many times as far */
static const int64_t same_hand_ns = 3 * NS_PER_S;
static const int64_t slowest_reach_ns = 4 * NS_PER_S; /* between a well and the paper */
static const int64_t quickest_reach_ns = NS_PER_S / 4;

static const struct well_finger *same_hand(const struct wells *wells, const struct contact *contact)
{
    const struct well_finger *nearest = NULL;
    float nearest_mm = same_hand_mm;
    for (const struct well_finger *finger = wells->fingers; finger < wells->fingers + LENGTH(wells->fingers);
         finger++) {
        bool is_recent = (finger->state == FINGER_PAINTING || finger->state == FINGER_LIFTED) &&
                         contact->time_ns - finger->contact.time_ns < same_hand_ns;
        float distance_mm = vec2_distance(finger->contact.position_mm, contact->position_mm);
        if (is_recent && distance_mm < nearest_mm) {
            nearest = finger;
            nearest_mm = distance_mm;
        }
    }
    return nearest;
}

static bool is_painting(const struct wells *wells, int station)
{
    bool any = false;
    for (size_t i = 0; i < LENGTH(wells->fingers); i++)
        any |= wells->fingers[i].state == FINGER_PAINTING && wells->fingers[i].station == station;
    return any;
}

static bool has_choice(const struct well_station *station, int64_t time_ns)
{
    return station->choice != WELL_NONE && !wells_is_idle(station, time_ns);
}

static float distance_to(const struct wells *wells, int station, const struct contact *contact)
{
    return vec2_distance(wells->layout.stations[station].centre_mm, contact->position_mm);
}

/* Whether the visitor who chose at one station can be the hand that the claimant has, or would have. */
static bool can_be_theirs(const struct wells *wells, int chooser, int claimant, const struct contact *contact)
{
    const struct well_station *chosen = &wells->stations[chooser];
    const struct well_station *claiming = &wells->stations[claimant];
    if (!has_choice(chosen, contact->time_ns) || is_painting(wells, chooser) || is_painting(wells, claimant))
        return false;
    bool has_just_dipped = chosen->is_unused && contact->time_ns - chosen->active_ns < slowest_reach_ns;
    if (has_just_dipped && wells_is_idle(claiming, contact->time_ns))
        return true;
    int nearest = well_layout_nearest_station(&wells->layout, contact->position_mm);
    return contact->time_ns >= wells->company_until_ns &&
           claiming->active_ns + quickest_reach_ns < chosen->dipped_ns &&
           distance_to(wells, chooser, contact) < shared_reach * distance_to(wells, nearest, contact);
}

int guess_station(const struct wells *wells, const struct contact *contact)
{
    const struct well_finger *before = same_hand(wells, contact);
    int claimant =
        before ? before->station : well_layout_nearest_station(&wells->layout, contact->position_mm);
    if (has_choice(&wells->stations[claimant], contact->time_ns))
        return claimant;
    int guess = claimant;
    for (int i = 0; i < wells->layout.station_count; i++) {
        if (can_be_theirs(wells, i, claimant, contact) &&
            (guess == claimant || distance_to(wells, i, contact) < distance_to(wells, guess, contact)))
            guess = i;
    }
    return guess;
}
