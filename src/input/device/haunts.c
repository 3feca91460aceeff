#include "input/device/haunts.h"

#include <stdlib.h>

#include "util/log.h"

#define PROOF_PERIODS 3
#define PROOF_NS (20 * NS_PER_S) /* longer than anybody drums on one spot without slipping */
#define MISSED_BEAT_LIMIT 8
#define FLICKER_NS (2 * NS_PER_S)

static int find(const struct haunts *haunts, struct vec2 position)
{
    for (int i = 0; i < HAUNT_LIMIT; i++) {
        if (haunts->places[i].lifted_ns && vec2_distance(haunts->places[i].position, position) < HAUNT_RADIUS)
            return i;
    }
    return -1;
}

static bool is_proven(const struct haunt *place)
{
    return place->periods >= PROOF_PERIODS && place->last_beat_ns - place->first_beat_ns >= PROOF_NS;
}

/* How many periods after the last beat this is, or 0 if it is off the beat. */
static int64_t beats_until(const struct haunt *place, int64_t time_ns)
{
    if (place->period_ns <= 0)
        return 0;
    int64_t gap_ns = time_ns - place->last_beat_ns;
    int64_t beats = (gap_ns + place->period_ns / 2) / place->period_ns;
    int64_t slack_ns = place->period_ns / 50 + NS_PER_S * 3 / 100;
    bool is_on_beat = llabs(gap_ns - beats * place->period_ns) <= slack_ns;
    return is_on_beat && beats > 0 && beats <= MISSED_BEAT_LIMIT ? beats : 0;
}

static int64_t remembered_until_ns(const struct haunt *place)
{
    return place->lifted_ns + (place->periods > 1 ? MISSED_BEAT_LIMIT * place->period_ns : 0);
}

static struct haunt *least_suspect(struct haunts *haunts)
{
    struct haunt *least = haunts->places;
    for (struct haunt *place = least; place < haunts->places + HAUNT_LIMIT; place++) {
        if (remembered_until_ns(place) < remembered_until_ns(least))
            least = place;
    }
    return least;
}

static void keep_time(struct haunt *place, int64_t down_ns)
{
    int64_t gap_ns = down_ns - place->last_beat_ns;
    int64_t beats = beats_until(place, down_ns);
    bool was_proven = is_proven(place);
    if (beats == 1 || (beats && was_proven)) {
        place->period_ns += (gap_ns / beats - place->period_ns) / 4;
        place->periods += place->periods < PROOF_PERIODS;
    } else if (was_proven && gap_ns < MISSED_BEAT_LIMIT * place->period_ns) {
        return; /* a visitor, between two beats */
    } else {
        place->first_beat_ns = place->last_beat_ns;
        place->period_ns = gap_ns;
        place->periods = 1;
    }
    place->last_beat_ns = down_ns;
    if (is_proven(place) && !was_proven)
        log_warning("ignoring a phantom tap every %.1f s, %.0f%% across and %.0f%% down the panel",
                    seconds_of(place->period_ns), 100 * place->position.x, 100 * place->position.y);
}

void haunts_note_tap(struct haunts *haunts, const struct tap *tap, int64_t lifted_ns)
{
    int index = find(haunts, tap->position);
    struct haunt *place = index < 0 ? least_suspect(haunts) : &haunts->places[index];
    if (index < 0)
        *place = (struct haunt){.position = tap->position, .last_beat_ns = tap->down_ns};
    else
        keep_time(place, tap->down_ns);
    place->lifted_ns = lifted_ns;
    place->still_since_ns = tap->still_since_ns;
}

bool haunts_expect_phantom(const struct haunts *haunts, struct vec2 position, int64_t time_ns)
{
    int index = find(haunts, position);
    return index >= 0 && is_proven(&haunts->places[index]) && beats_until(&haunts->places[index], time_ns);
}

int64_t haunts_still_since_ns(const struct haunts *haunts, struct vec2 position, int64_t time_ns)
{
    int index = find(haunts, position);
    bool flickers = index >= 0 && time_ns - haunts->places[index].lifted_ns < FLICKER_NS;
    return flickers ? haunts->places[index].still_since_ns : time_ns;
}
