#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "daemon/snapshot.h"
#include "store/album.h"

/* One piece of work on the album, on a thread of its own, which owns all of this until it has ended. */
struct errand {
    struct album album;
    struct snapshot snapshot; /* if it is ready it is added and finished; if not, the album is tended */
    struct extent picture;
    struct picture_name name; /* empty unless one was added */
    struct problem failure;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_running;
};

void errand_start(struct errand *errand);
void errand_wait(struct errand *errand);
