#pragma once

#include <systemd/sd-event.h>

#include "daemon/steward.h"

/* Show control: TUIO and OSC in, and OSC out. It has a socket only while the settings osc.* ask for one. */
struct remote;

/* Logs why and returns NULL if the loop fails it. A socket that will not open is a complaint, and is retried.
 */
struct remote *remote_open(struct steward *steward, sd_event *loop);

/* Call before show_finish(). */
void remote_close(struct remote *remote);

/* The loop's timer calls the second when the first says. */
int64_t remote_due_ns(const struct remote *remote);
void remote_act(struct remote *remote);
