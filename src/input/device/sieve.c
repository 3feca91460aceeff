#include "input/device/sieve.h"

#include <stdlib.h>

#include "util/log.h"

#define STUCK_NS (60 * NS_PER_S)
#define ECHO_NS (NS_PER_S * 15 / 100)
#define ECHO_RADIUS 0.03F /* of the screen */
#define LEAP 0.4F         /* likewise, in one report */

static void hold_back(struct sieve *sieve, struct track *track, enum verdict verdict, int64_t time_ns)
{
    if (track->is_down && track->verdict == VERDICT_PAINTS) {
        struct sample cancel = {.id = track->down.id,
                                .serial = track->down.serial,
                                .kind = track->down.kind,
                                .phase = CONTACT_CANCEL,
                                .time_ns = time_ns};
        sieve->pass(sieve->context, &cancel);
    }
    track->verdict = verdict;
}

static bool is_muted(const struct sieve *sieve, uint32_t serial)
{
    for (int i = 0; i < sieve->twin_count; i++) {
        if (sieve->twins[i].pointer_serial == serial)
            return true;
    }
    return false;
}

/* For good, because such a pointer leaps to the next finger when the first one lifts. */
static void mute_if_twins(struct sieve *sieve, const struct sample *believed, const struct sample *echo)
{
    if (believed->kind != DEVICE_PANEL || echo->kind != DEVICE_POINTER || is_muted(sieve, echo->serial) ||
        sieve->twin_count == DEVICE_LIMIT)
        return;
    sieve->twins[sieve->twin_count++] = (struct twins){echo->serial, believed->serial};
    log_info("ignoring an absolute pointer that only repeats a touch panel");
}

/* It may have lifted already: libinput reads one device to the end before the next. */
static struct track *find_same_touch(struct sieve *sieve, const struct sample *down)
{
    for (struct track *track = sieve->tracks; track < sieve->tracks + CONTACT_LIMIT; track++) {
        const struct sample *other = &track->down;
        if (other->time_ns && other->serial != down->serial && other->kind != DEVICE_MOUSE &&
            track->verdict != VERDICT_BARRED && llabs(other->time_ns - down->time_ns) < ECHO_NS &&
            vec2_distance(other->position, down->position) < ECHO_RADIUS)
            return track;
    }
    return NULL;
}

/* Of two reports of one touch, one must go. If that is the earlier, it is cancelled here. */
static bool is_echo(struct sieve *sieve, const struct sample *down)
{
    struct track *earlier = find_same_touch(sieve, down);
    if (!earlier)
        return false;
    mute_if_twins(sieve, &earlier->down, down);
    mute_if_twins(sieve, down, &earlier->down);
    if (!earlier->is_down || earlier->down.kind <= down->kind)
        return true;
    hold_back(sieve, earlier, VERDICT_BARRED, down->time_ns);
    return false;
}

static struct track judge(struct sieve *sieve, const struct sample *down)
{
    struct track track = {
        .down = *down,
        .position = down->position,
        .rest = {down->position, down->time_ns, down->time_ns},
        .is_down = true,
    };
    if (down->kind == DEVICE_MOUSE)
        return track;
    track.rest.still_since_ns = haunts_still_since_ns(&sieve->haunts, down->position, down->time_ns);
    if (is_muted(sieve, down->serial) || is_echo(sieve, down))
        track.verdict = VERDICT_BARRED;
    else if (down->time_ns - track.rest.still_since_ns >= STUCK_NS ||
             haunts_expect_phantom(&sieve->haunts, down->position, down->time_ns))
        track.verdict = VERDICT_PARKED;
    return track;
}

static struct track *begin_track(struct sieve *sieve, const struct sample *down)
{
    struct track *oldest = NULL;
    for (struct track *track = sieve->tracks; track < sieve->tracks + CONTACT_LIMIT; track++) {
        if (!track->is_down && (!oldest || track->down.time_ns < oldest->down.time_ns))
            oldest = track;
    }
    if (oldest)
        *oldest = judge(sieve, down);
    return oldest;
}

static struct track *find_track(struct sieve *sieve, uint32_t id)
{
    for (struct track *track = sieve->tracks; track < sieve->tracks + CONTACT_LIMIT; track++) {
        if (track->is_down && track->down.id == id)
            return track;
    }
    return NULL;
}

static void follow(struct track *track, struct sample *move)
{
    track->position = move->kind == DEVICE_MOUSE
                          ? vec2_along(track->position, move->position, 1.0F / MOUSE_PX_ACROSS_SHEET)
                          : move->position;
    if (vec2_distance(track->position, track->rest.position) < HAUNT_RADIUS)
        return;
    track->rest = (struct tap){track->position, move->time_ns, move->time_ns};
    track->has_moved = true;
    if (track->verdict == VERDICT_PARKED) {
        track->verdict = VERDICT_PAINTS;
        move->phase = CONTACT_DOWN;
    }
}

static void end_track(struct sieve *sieve, struct track *track, int64_t time_ns)
{
    track->is_down = false;
    if (!track->has_moved && track->verdict != VERDICT_BARRED && track->down.kind != DEVICE_MOUSE)
        haunts_note_tap(&sieve->haunts, &track->rest, time_ns);
}

static void sift(struct sieve *sieve, const struct sample *sample)
{
    struct sample sifted = *sample;
    struct track *track = find_track(sieve, sample->id);
    if (track && sample->phase == CONTACT_MOVE)
        follow(track, &sifted);
    else if (track)
        end_track(sieve, track, sample->time_ns);
    if (sample->phase == CONTACT_DOWN)
        track = begin_track(sieve, sample);
    sifted.hovers = !track || track->verdict != VERDICT_PAINTS;
    if (!sifted.hovers || sample->kind == DEVICE_MOUSE)
        sieve->pass(sieve->context, &sifted);
}

/* An infrared frame can hand a contact from one finger to another, far away. Joining them paints a streak. */
void sieve_take(struct sieve *sieve, const struct sample *sample)
{
    const struct track *track = find_track(sieve, sample->id);
    struct sample part = *sample;
    if (track && track->verdict == VERDICT_PAINTS && sample->phase == CONTACT_MOVE &&
        sample->kind != DEVICE_MOUSE && vec2_distance(track->position, sample->position) > LEAP) {
        part.phase = CONTACT_CANCEL;
        sift(sieve, &part);
        part.phase = CONTACT_DOWN;
    }
    sift(sieve, &part);
}

void sieve_expire(struct sieve *sieve, int64_t time_ns)
{
    int count = 0;
    for (struct track *track = sieve->tracks; track < sieve->tracks + CONTACT_LIMIT; track++) {
        if (track->is_down && track->verdict == VERDICT_PAINTS &&
            time_ns - track->rest.still_since_ns >= STUCK_NS) {
            hold_back(sieve, track, VERDICT_PARKED, time_ns);
            count++;
        }
    }
    if (count)
        log_info("something has lain on the screen for a minute, and is ignored until it moves");
}

void sieve_bar_all(struct sieve *sieve, int64_t time_ns)
{
    for (struct track *track = sieve->tracks; track < sieve->tracks + CONTACT_LIMIT; track++)
        hold_back(sieve, track, VERDICT_BARRED, time_ns);
}

void sieve_forget_device(struct sieve *sieve, uint32_t serial, int64_t time_ns)
{
    for (struct track *track = sieve->tracks; track < sieve->tracks + CONTACT_LIMIT; track++) {
        if (track->down.serial == serial) {
            hold_back(sieve, track, VERDICT_BARRED, time_ns);
            track->is_down = false;
        }
    }
    for (int i = sieve->twin_count - 1; i >= 0; i--) {
        if (sieve->twins[i].pointer_serial == serial || sieve->twins[i].panel_serial == serial)
            sieve->twins[i] = sieve->twins[--sieve->twin_count];
    }
}

bool sieve_is_touched(const struct sieve *sieve)
{
    for (int i = 0; i < CONTACT_LIMIT; i++) {
        if (sieve->tracks[i].is_down && sieve->tracks[i].verdict == VERDICT_PAINTS)
            return true;
    }
    return false;
}
