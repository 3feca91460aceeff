#pragma once

#include "input/device/sample.h"

/* Every touch panel, pen and pointer of the machine, whenever it is plugged in. */
struct seat;

/* Starts a thread, so block signals first. Logs why and returns NULL on failure; having no device is none. */
struct seat *seat_open(void);
void seat_close(struct seat *seat);

/* Readable while samples wait. */
int seat_fd(const struct seat *seat);

/* Takes up to `limit` waiting samples, oldest first, and returns how many. Never blocks. */
size_t seat_read(struct seat *seat, struct sample *samples, size_t limit);
