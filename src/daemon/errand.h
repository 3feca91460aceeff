#pragma once

#include "daemon/snapshot.h"
#include "store/album.h"
#include "util/job.h"

/* One piece of work on the album, on a thread of its own, which owns all of this until it has ended. */
struct errand {
    struct album album;
    struct snapshot snapshot; /* if it is ready it is added and finished; if not, the album is tended */
    struct extent picture;
    struct picture_name name; /* empty unless one was added */
    struct problem failure;
    struct job job;
};

void errand_start(struct errand *errand);
