#pragma once

#include "input/osc/packet.h"
#include "input/osc/tuio_tracker.h"

#define TUIO_TRACKER_LIMIT 8
#define TUIO_GONE_NS (60 * NS_PER_S) /* of silence, after which a source counts as unplugged */

/*
 * Takes the cursors and blobs of TUIO 1.1, and reports each source as a touch panel. It reads no clock. Fill
 * in `outlet`, and zero the rest.
 */
struct tuio {
    struct tuio_outlet outlet;
    struct tuio_tracker trackers[TUIO_TRACKER_LIMIT];
    uint32_t trackers_seen;
    struct host_text host; /* of the present packet */
    char source[sizeof((struct tuio_tracker *)0)->source];
    int64_t time_ns;
};

/* Unplugs every source. */
void tuio_finish(struct tuio *tuio);

void tuio_begin_packet(struct tuio *tuio, struct host_text host, int64_t time_ns);

/* For any address under /tuio/. Other profiles are passed over in silence. */
bool tuio_take(struct tuio *tuio, const struct osc_message *message, struct problem *problem);

/* Cancels the touches of sources that have fallen silent, and later unplugs them. */
int64_t tuio_due_ns(const struct tuio *tuio);
void tuio_expire(struct tuio *tuio, int64_t time_ns);
