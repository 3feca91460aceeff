#include "input/osc/tuio_tracker.h"

#define FIRST_ID 0x40000000U /* between those of devices and the exhibit's own */
#define RESTART_FRAMES 100   /* a frame further behind is from a tracker that started again */
#define SAME_FINGER 0.02F    /* of the surface */

static void report(struct tuio_outlet *outlet, struct tuio_touch *touch, enum contact_phase phase,
                   int64_t time_ns)
{
    touch->sample.phase = phase;
    touch->sample.time_ns = time_ns;
    outlet->take(outlet->context, &(struct seat_event){SEAT_SAMPLE, .sample = touch->sample});
}

static void release(struct tuio_outlet *outlet, struct tuio_touch *touch, enum tuio_profile profile,
                    enum contact_phase phase, int64_t time_ns)
{
    if (touch->profiles == 1U << profile) {
        report(outlet, touch, phase, time_ns);
        outlet->touch_count--;
    }
    touch->profiles &= ~(1U << profile);
}

static bool is_alive(const struct tuio_frame *frame, double session)
{
    for (int i = 0; i < frame->alive_count; i++) {
        if (frame->alive[i] == session)
            return true;
    }
    return !frame->has_alive;
}

/* Some trackers report a finger as a cursor and as a blob, under two numbers. */
static bool is_double(struct tuio_tracker *tracker, enum tuio_profile profile, struct vec2 position)
{
    for (struct tuio_touch *touch = tracker->touches; touch < tracker->touches + TUIO_TOUCH_LIMIT; touch++) {
        if (touch->profiles && !(touch->profiles & 1U << profile) &&
            vec2_distance(touch->sample.position, position) < SAME_FINGER)
            return true;
    }
    return false;
}

/* Failing that, a free place; there is always one while another touch may begin. */
static struct tuio_touch *find_touch(struct tuio_tracker *tracker, double session)
{
    struct tuio_touch *spare = NULL;
    for (struct tuio_touch *touch = tracker->touches; touch < tracker->touches + TUIO_TOUCH_LIMIT; touch++) {
        if (touch->profiles && touch->session == session)
            return touch;
        spare = touch->profiles ? spare : touch;
    }
    return spare;
}

static float diameter_mm(const struct tuio_outlet *outlet, const struct tuio_set *set)
{
    return 2 * sqrtf(set->area * outlet->surface_mm2 / PI);
}

static void begin(struct tuio_tracker *tracker, struct tuio_outlet *outlet, struct tuio_touch *touch,
                  enum tuio_profile profile, const struct tuio_set *set, int64_t time_ns)
{
    if (outlet->touch_count == TUIO_TOUCH_LIMIT || is_double(tracker, profile, set->position) ||
        !ration_take_ink(&outlet->ink, time_ns, true, 0))
        return;
    outlet->touch_count++;
    *touch = (struct tuio_touch){1U << profile,
                                 set->session,
                                 {.id = FIRST_ID + outlet->touches_begun++ % FIRST_ID,
                                  .serial = tracker->device.serial,
                                  .kind = DEVICE_PANEL,
                                  .position = set->position,
                                  .size_mm = diameter_mm(outlet, set)}};
    report(outlet, touch, CONTACT_DOWN, time_ns);
}

/* Of a touch that is both, the cursor says where it is and the blob how large. */
static void follow(struct tuio_outlet *outlet, struct tuio_touch *touch, enum tuio_profile profile,
                   const struct tuio_set *set, int64_t time_ns)
{
    touch->profiles |= 1U << profile;
    bool grows = profile == TUIO_BLOBS && touch->sample.size_mm != diameter_mm(outlet, set);
    if (grows)
        touch->sample.size_mm = diameter_mm(outlet, set);
    if (profile == TUIO_BLOBS && touch->profiles & 1U << TUIO_CURSORS)
        return;
    float travel = vec2_distance(touch->sample.position, set->position);
    if ((travel == 0 && !grows) || !ration_take_ink(&outlet->ink, time_ns, false, travel))
        return;
    touch->sample.position = set->position;
    report(outlet, touch, CONTACT_MOVE, time_ns);
}

static void carry_out(struct tuio_tracker *tracker, struct tuio_outlet *outlet, enum tuio_profile profile,
                      int64_t time_ns)
{
    const struct tuio_frame *frame = &tracker->streams[profile].coming;
    for (struct tuio_touch *touch = tracker->touches; touch < tracker->touches + TUIO_TOUCH_LIMIT; touch++) {
        if (touch->profiles && !is_alive(frame, touch->session))
            release(outlet, touch, profile, CONTACT_UP, time_ns);
    }
    for (const struct tuio_set *set = frame->sets; set < frame->sets + frame->set_count; set++) {
        struct tuio_touch *touch = is_alive(frame, set->session) ? find_touch(tracker, set->session) : NULL;
        if (touch && touch->profiles)
            follow(outlet, touch, profile, set, time_ns);
        else if (touch)
            begin(tracker, outlet, touch, profile, set, time_ns);
    }
}

/*
 * A frame that is too large for one packet comes as several with one number, so a number may repeat. A true
 * duplicate changes nothing. -1 marks a frame that only repeats the present state.
 */
static bool is_late(const struct tuio_stream *stream, double sequence, int64_t time_ns)
{
    return sequence > 0 && sequence < stream->sequence && stream->sequence - sequence <= RESTART_FRAMES &&
           time_ns - stream->heard_ns < TUIO_SILENCE_NS;
}

void tuio_tracker_end_frame(struct tuio_tracker *tracker, struct tuio_outlet *outlet,
                            enum tuio_profile profile, double sequence, int64_t time_ns)
{
    struct tuio_stream *stream = &tracker->streams[profile];
    if (!is_late(stream, sequence, time_ns)) {
        if (sequence > 0 || time_ns - stream->heard_ns >= TUIO_SILENCE_NS)
            stream->sequence = sequence;
        stream->heard_ns = time_ns;
        carry_out(tracker, outlet, profile, time_ns);
    }
    stream->coming.has_alive = false;
    stream->coming.alive_count = stream->coming.set_count = 0;
}

int64_t tuio_tracker_due_ns(const struct tuio_tracker *tracker)
{
    unsigned profiles = 0;
    for (int i = 0; i < TUIO_TOUCH_LIMIT; i++)
        profiles |= tracker->touches[i].profiles;
    int64_t due_ns = INT64_MAX;
    for (int profile = 0; profile < TUIO_PROFILE_COUNT; profile++) {
        if (profiles & 1U << profile)
            due_ns = sooner(due_ns, tracker->streams[profile].heard_ns + TUIO_SILENCE_NS);
    }
    return due_ns;
}

void tuio_tracker_expire(struct tuio_tracker *tracker, struct tuio_outlet *outlet, int64_t time_ns)
{
    for (int profile = 0; profile < TUIO_PROFILE_COUNT; profile++) {
        for (struct tuio_touch *touch = tracker->touches; touch < tracker->touches + TUIO_TOUCH_LIMIT;
             touch++) {
            if (time_ns - tracker->streams[profile].heard_ns >= TUIO_SILENCE_NS)
                release(outlet, touch, profile, CONTACT_CANCEL, time_ns);
        }
    }
}
