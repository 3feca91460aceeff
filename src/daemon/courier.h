#pragma once

#include "daemon/errand.h"
#include "input/osc/ration.h"

/*
 * Serves the keep wells: fetches the picture, has it put in the album, and then shows its code. Visitors who
 * wait at the same moment share one picture. All zeros is at rest, and it must not move.
 */
struct courier {
    struct keep_settings settings;       /* that it acts on */
    unsigned waiting, fetching, writing; /* sets of stations */
    struct ration rations[STATION_LIMIT];
    struct snapshot snapshot;
    struct errand errand;
    bool has_errand;
    int64_t tend_due_ns;
    bool can_keep;
    bool is_stranded;     /* with no GPU there is nowhere to show a code */
    struct problem fault; /* empty unless pictures are wanted and cannot be kept */
};

bool courier_check_settings(const struct keep_settings *settings, struct problem *problem);

/*
 * Call it after each frame, about once a second, and at a frame's pace while it is busy. It waits for neither
 * GPU nor disk. True if the wells look different now.
 */
bool courier_act(struct courier *courier, struct easel *easel, int64_t now_ns);
bool courier_is_busy(const struct courier *courier);

/* Call either before the GL context goes away. Finishing waits for a picture that is being written. */
void courier_leave_gpu(struct courier *courier);
void courier_finish(struct courier *courier);
