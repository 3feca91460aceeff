#pragma once

#include "input/device/seat.h"
#include "input/osc/endpoint.h"
#include "input/osc/ration.h"

#define TUIO_TOUCH_LIMIT 32 /* over all trackers, which leaves as many for panels */
#define TUIO_SESSION_LIMIT 128
#define TUIO_SILENCE_NS (2 * NS_PER_S) /* trackers repeat themselves every second */

enum tuio_profile { TUIO_CURSORS, TUIO_BLOBS, TUIO_PROFILE_COUNT };

/* What the messages before an `fseq` said. */
struct tuio_frame {
    bool has_alive;
    double alive[TUIO_SESSION_LIMIT];
    int alive_count;
    struct tuio_set {
        double session;
        struct vec2 position;
        float area; /* share of the surface; 0 for a cursor */
    } sets[TUIO_SESSION_LIMIT];
    int set_count;
};

/* Where the touches of all trackers go. Set the first three, and zero the rest. */
struct tuio_outlet {
    void (*take)(void *context, const struct seat_event *event);
    void *context;
    float surface_mm2;
    int touch_count;
    uint32_t touches_begun;
    struct ration ink;
};

/* One source. Turns its frames into touches, and ends every touch that it begins. */
struct tuio_tracker {
    struct device_info device; /* its serial is 0 for a free place */
    struct host_text host;
    char source[48]; /* empty if it names none */
    struct tuio_stream {
        struct tuio_frame coming;
        double sequence; /* of the latest frame */
        int64_t heard_ns;
    } streams[TUIO_PROFILE_COUNT];
    int64_t heard_ns; /* anything at all */
    struct tuio_touch {
        unsigned profiles; /* a bit for each that has it alive; 0 for a free place */
        double session;
        struct sample sample; /* the latest */
    } touches[TUIO_TOUCH_LIMIT];
};

/* Carries out the frame that was coming, unless it is late. */
void tuio_tracker_end_frame(struct tuio_tracker *tracker, struct tuio_outlet *outlet,
                            enum tuio_profile profile, double sequence, int64_t time_ns);

/* When it will have been silent for too long; INT64_MAX if it has no touches. */
int64_t tuio_tracker_due_ns(const struct tuio_tracker *tracker);
void tuio_tracker_expire(struct tuio_tracker *tracker, struct tuio_outlet *outlet, int64_t time_ns);
