#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Work on a thread of its own, so that no frame waits for it. All zeros has none. It must not move meanwhile.
 */
struct job {
    void (*work)(void *context);
    void *context;
    pthread_t thread;
    bool has_thread; /* until job_wait() */
    atomic_bool is_running;
};

/* Waits for any earlier work first. Like memory, a thread that cannot be had ends the program. */
void job_start(struct job *job, void (*work)(void *context), void *context);

static inline bool job_is_running(const struct job *job)
{
    return job->is_running;
}

void job_wait(struct job *job);
