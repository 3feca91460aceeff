/*
 * A touch should be in the very next flip, so a frame starts as late as still makes that flip: one period
 * after the last one, less the dearest recent frame and a margin. At 60 Hz with frames of up to 4 ms:
 *
 *     flip                      take input, draw   margin   flip
 *     0 ms ........ wait ...... 9.7 ms ........... 13.7 ... 16.7 ms
 *
 * The margin covers our own wake-up and the driver, which differ between boards. It grows with each flip that
 * is missed though the frame cost no more than expected.
 *
 * After a rest the last flip is long past, so the first touch is drawn at once.
 *
 * A tick of bleeding cannot be split. When one makes its frame late, the frames after it take none for three
 * times as long, so a finger's stroke has at least three quarters of the time to itself.
 */
#include "daemon/pacer.h"

#include "util/clock.h"

#define LEAST_MARGIN_NS (NS_PER_S * 3 / 1000)
#define MARGIN_RISE_NS (NS_PER_S * 2 / 1000)
#define MARGIN_FALL_NS (MARGIN_RISE_NS / 1000) /* so probing for less costs at most one flip in 1000 */
#define BREATH_PERIOD_NS (NS_PER_S / 10)
#define PAUSE_PER_COST 3
#define LONGEST_PAUSE_NS (NS_PER_S / 2) /* the bleeding slows, and never stops */
#define WARY_FRAMES 4                   /* a tick falls in only every second to fourth frame */

void pacer_init(struct pacer *pacer, double refresh_hz)
{
    *pacer = (struct pacer){.period_ns = nanoseconds_of(1 / refresh_hz), .margin_ns = LEAST_MARGIN_NS};
}

static int64_t dearest_ns(const struct pacer *pacer)
{
    int64_t dearest = 0;
    for (int i = 0; i < PACER_MEMORY; i++)
        dearest = pacer->costs_ns[i] > dearest ? pacer->costs_ns[i] : dearest;
    return dearest;
}

/* The frame after a tick shades its bleeding, so that one's cost is the tick's fault too. */
static void note_load(struct pacer *pacer, int64_t cost_ns, int64_t end_ns)
{
    if (cost_ns > pacer->period_ns && pacer->frames_since_ticks <= 1) {
        int64_t pause_ns = PAUSE_PER_COST * cost_ns;
        int64_t until_ns = end_ns + (pause_ns < LONGEST_PAUSE_NS ? pause_ns : LONGEST_PAUSE_NS);
        pacer->pause_until_ns = until_ns > pacer->pause_until_ns ? until_ns : pacer->pause_until_ns;
        pacer->wary_frames = WARY_FRAMES;
    } else if (pacer->frames_since_ticks == 0 && pacer->wary_frames) {
        pacer->wary_frames--;
    }
}

void pacer_note_frame(struct pacer *pacer, enum activity activity, int64_t start_ns, int64_t end_ns)
{
    pacer->last_start_ns = start_ns;
    pacer->expects_next_flip = false;
    if (activity != ACTIVITY_PAINTING)
        return; /* a breathing frame is cheap, and would make the next stroke look cheap too */
    int64_t cost_ns = end_ns - start_ns;
    pacer->expects_next_flip = start_ns < pacer->last_flip.time_ns + pacer->period_ns &&
                               cost_ns <= dearest_ns(pacer) && cost_ns + pacer->margin_ns < pacer->period_ns;
    pacer->costs_ns[pacer->cost_count++ % PACER_MEMORY] = cost_ns;
    note_load(pacer, cost_ns, end_ns);
}

void pacer_note_flip(struct pacer *pacer, struct flip flip)
{
    bool is_late = flip.time_ns - pacer->last_flip.time_ns > pacer->period_ns * 3 / 2;
    if (pacer->expects_next_flip && is_late)
        pacer->margin_ns += MARGIN_RISE_NS;
    else if (pacer->margin_ns > LEAST_MARGIN_NS)
        pacer->margin_ns -= MARGIN_FALL_NS;
    pacer->last_flip = flip;
}

int64_t pacer_next_start_ns(const struct pacer *pacer, enum activity activity)
{
    if (activity == ACTIVITY_NONE)
        return CLOCK_NEVER;
    if (activity == ACTIVITY_BREATHING)
        return pacer->last_start_ns + BREATH_PERIOD_NS;
    if (pacer->last_flip.at_vblank)
        return pacer->last_flip.time_ns + pacer->period_ns - dearest_ns(pacer) - pacer->margin_ns;
    /* On a fixed grid, so that late wake-ups do not add up. */
    return (pacer->last_start_ns / pacer->period_ns + 1) * pacer->period_ns;
}

bool pacer_has_room(const struct pacer *pacer, int64_t cost_ns)
{
    return dearest_ns(pacer) + cost_ns < pacer->period_ns;
}

/* Catching up makes a frame dearer still, so it is for a GPU with time to spare. */
int pacer_allow_ticks(struct pacer *pacer, int64_t start_ns, int64_t tick_ns, bool is_touched)
{
    if (is_touched && start_ns < pacer->pause_until_ns) {
        pacer->frames_since_ticks++;
        return 0;
    }
    pacer->frames_since_ticks = 0;
    int usual = (int)((pacer->period_ns + tick_ns - 1) / tick_ns);
    return pacer->wary_frames ? 1 : usual + 1;
}
