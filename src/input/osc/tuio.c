#include "input/osc/tuio.h"

#include <stdio.h>
#include <string.h>

#define FIRST_SERIAL 0x40000000U /* beyond those of the seat */

/* After `set`, a cursor has "s x y X Y m", and a blob "s x y a w h f X Y A m r". */
enum { SET_SESSION, SET_X, SET_Y, CURSOR_FIELDS, SET_AREA = 6, BLOB_FIELDS };

static void announce(struct tuio *tuio, const struct tuio_tracker *tracker, bool is_added)
{
    const struct seat_event event = {is_added ? SEAT_DEVICE_ADDED : SEAT_DEVICE_REMOVED,
                                     .device = tracker->device};
    tuio->outlet.take(tuio->outlet.context, &event);
}

/* Whoever hears that a device has gone cancels its touches. */
static void unplug(struct tuio *tuio, struct tuio_tracker *tracker)
{
    if (!tracker->device.serial)
        return;
    for (int i = 0; i < TUIO_TOUCH_LIMIT; i++)
        tuio->outlet.touch_count -= tracker->touches[i].profiles != 0;
    announce(tuio, tracker, false);
    memset(tracker, 0, sizeof *tracker);
}

static void plug(struct tuio *tuio, struct tuio_tracker *tracker)
{
    tracker->host = tuio->host;
    memcpy(tracker->source, tuio->source, sizeof tracker->source);
    struct device_info *device = &tracker->device;
    *device = (struct device_info){FIRST_SERIAL + tuio->trackers_seen++, DEVICE_PANEL, .node = "osc.port"};
    snprintf(device->name, sizeof device->name, "TUIO %s", *tuio->source ? tuio->source : tuio->host.text);
    announce(tuio, tracker, true);
}

void tuio_finish(struct tuio *tuio)
{
    for (int i = 0; i < TUIO_TRACKER_LIMIT; i++)
        unplug(tuio, &tuio->trackers[i]);
}

void tuio_begin_packet(struct tuio *tuio, struct host_text host, int64_t time_ns)
{
    tuio->host = host;
    tuio->source[0] = '\0';
    tuio->time_ns = time_ns;
}

/* The sender's port does not count, since it changes whenever a tracker is started. */
static struct tuio_tracker *find_tracker(struct tuio *tuio)
{
    struct tuio_tracker *spare = NULL;
    for (int i = 0; i < TUIO_TRACKER_LIMIT; i++) {
        struct tuio_tracker *tracker = &tuio->trackers[i];
        if (strcmp(tracker->host.text, tuio->host.text) == 0 && strcmp(tracker->source, tuio->source) == 0)
            return tracker;
        spare = spare || tracker->device.serial ? spare : tracker;
    }
    if (spare)
        plug(tuio, spare);
    return spare;
}

static bool take_alive(struct tuio_frame *frame, const struct osc_message *message, struct problem *problem)
{
    frame->has_alive = osc_numbers(message, 1, 0, TUIO_SESSION_LIMIT, frame->alive);
    frame->alive_count = frame->has_alive ? message->count - 1 : 0;
    return frame->has_alive ||
           problem_refuse(problem, "alive takes up to %d session ids", TUIO_SESSION_LIMIT);
}

/* Speeds are not needed, so they may be missing or NaN. */
static bool take_set(struct tuio_frame *frame, enum tuio_profile profile, const struct osc_message *message,
                     struct problem *problem)
{
    double fields[BLOB_FIELDS] = {0};
    for (int i = 0; i < (profile == TUIO_BLOBS ? BLOB_FIELDS : CURSOR_FIELDS); i++) {
        if (!osc_number(message, 1 + i, &fields[i]))
            return problem_refuse(problem, "set needs a number as its argument %d", 1 + i);
    }
    if (fabs(fields[SET_X] - 0.5) > 1 || fabs(fields[SET_Y] - 0.5) > 1)
        return problem_refuse(problem, "positions run from 0 to 1, not to %g, %g", fields[SET_X],
                              fields[SET_Y]);
    if (frame->set_count == TUIO_SESSION_LIMIT)
        return problem_refuse(problem, "fseq must follow at most %d of set", TUIO_SESSION_LIMIT);
    frame->sets[frame->set_count++] = (struct tuio_set){fields[SET_SESSION],
                                                        {(float)fields[SET_X], (float)fields[SET_Y]},
                                                        (float)fmin(fmax(fields[SET_AREA], 0), 1)};
    return true;
}

static bool take_command(struct tuio *tuio, enum tuio_profile profile, const char *command,
                         const struct osc_message *message, struct problem *problem)
{
    double sequence = 0;
    bool ends_frame = strcmp(command, "fseq") == 0 && osc_number(message, 1, &sequence);
    if (!ends_frame && strcmp(command, "alive") != 0 && strcmp(command, "set") != 0)
        return problem_refuse(problem, "it takes source NAME, alive, set or fseq NUMBER");
    struct tuio_tracker *tracker = find_tracker(tuio);
    if (!tracker)
        return problem_refuse(problem, "at most %d sources can paint", TUIO_TRACKER_LIMIT);
    tracker->heard_ns = tuio->time_ns;
    struct tuio_frame *frame = &tracker->streams[profile].coming;
    if (!ends_frame)
        return strcmp(command, "set") == 0 ? take_set(frame, profile, message, problem)
                                           : take_alive(frame, message, problem);
    tuio_tracker_end_frame(tracker, &tuio->outlet, profile, sequence, tuio->time_ns);
    return true;
}

bool tuio_take(struct tuio *tuio, const struct osc_message *message, struct problem *problem)
{
    const char *command = osc_text(message, 0) ? osc_text(message, 0) : "";
    if (strcmp(command, "source") == 0 && osc_text(message, 1)) {
        snprintf(tuio->source, sizeof tuio->source, "%s", osc_text(message, 1));
        return true;
    }
    if (strcmp(message->address, "/tuio/2Dcur") == 0)
        return take_command(tuio, TUIO_CURSORS, command, message, problem);
    return strcmp(message->address, "/tuio/2Dblb") != 0 ||
           take_command(tuio, TUIO_BLOBS, command, message, problem);
}

static int64_t gone_ns(const struct tuio_tracker *tracker)
{
    return tracker->device.serial ? tracker->heard_ns + TUIO_GONE_NS : INT64_MAX;
}

int64_t tuio_due_ns(const struct tuio *tuio)
{
    int64_t due_ns = INT64_MAX;
    for (int i = 0; i < TUIO_TRACKER_LIMIT; i++) {
        due_ns = sooner(due_ns, gone_ns(&tuio->trackers[i]));
        if (tuio->outlet.touch_count)
            due_ns = sooner(due_ns, tuio_tracker_due_ns(&tuio->trackers[i]));
    }
    return due_ns;
}

void tuio_expire(struct tuio *tuio, int64_t time_ns)
{
    for (int i = 0; i < TUIO_TRACKER_LIMIT; i++) {
        if (tuio->outlet.touch_count)
            tuio_tracker_expire(&tuio->trackers[i], &tuio->outlet, time_ns);
        if (time_ns >= gone_ns(&tuio->trackers[i]))
            unplug(tuio, &tuio->trackers[i]);
    }
}
