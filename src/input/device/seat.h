#pragma once

#include "input/device/sample.h"

/* Every touch panel, pen, pointer and keyboard of the machine, whenever it is plugged in. */
struct seat;

struct seat_event {
    enum seat_event_type { SEAT_DEVICE_ADDED, SEAT_DEVICE_REMOVED, SEAT_SAMPLE, SEAT_KEY_PRESSED } type;
    union {
        struct device_info device; /* only those that can paint */
        struct sample sample;
        const char *key; /* as the kernel names it, less "KEY_"; static */
    };
};

/* Starts a thread, so block signals first. Logs why and returns NULL on failure; having no device is none. */
struct seat *seat_open(void);
void seat_close(struct seat *seat);

/* While they are held, no key reaches the kernel or any other program. */
void seat_hold_keyboards(struct seat *seat, bool are_held);

/* Readable while events wait. */
int seat_fd(const struct seat *seat);

/* Takes up to `limit` waiting events, oldest first, and returns how many. Never blocks. */
size_t seat_read(struct seat *seat, struct seat_event *events, size_t limit);
