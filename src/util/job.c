#include "util/job.h"

#include <stdlib.h>
#include <string.h>

#include "util/log.h"

static void *run(void *context)
{
    struct job *job = context;
    job->work(job->context);
    job->is_running = false;
    return NULL;
}

void job_start(struct job *job, void (*work)(void *context), void *context)
{
    job_wait(job);
    *job = (struct job){work, context, .has_thread = true, .is_running = true};
    int error = pthread_create(&job->thread, NULL, run, job);
    if (error) {
        log_error("cannot start a thread: %s", strerror(error));
        exit(EXIT_FAILURE);
    }
}

void job_wait(struct job *job)
{
    if (job->has_thread)
        pthread_join(job->thread, NULL);
    job->has_thread = false;
}
