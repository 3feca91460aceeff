#pragma once

#include <systemd/sd-event.h>

#include "daemon/show.h"

/*
 * Every event source that drives a show: input, hotplug, console switches, flips, the frame timer, the slow
 * poll and the hourly report. Signals that end the daemon, standard input and the watchdog are not among
 * them.
 */
struct cues;

/*
 * Also looks for a screen and draws the first frame. Logs why and returns NULL on failure. If the show cannot
 * go on later, the loop exits with EXIT_FAILURE. A kiosk holds the keyboards while its console is in front.
 */
struct cues *cues_attach(struct show *show, sd_event *loop, bool is_kiosk);

/* Call before show_finish(). */
void cues_detach(struct cues *cues);
