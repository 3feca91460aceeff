#pragma once

#include <systemd/sd-event.h>

#include "daemon/steward.h"

/* The socket behind `moyun ctl`. Each connection brings one request, and nothing here waits for a client. */
struct control;

/* Logs why and returns NULL on failure; the show can go on without it. */
struct control *control_open(struct steward *steward, sd_event *loop);

/* Call before show_finish(). */
void control_close(struct control *control);
