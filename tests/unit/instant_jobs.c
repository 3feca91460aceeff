/* Linked in with --wrap, so that every job ends at once and simulated time never races a thread. */
#include "util/job.h"

__typeof__(job_start) __wrap_job_start, __real_job_start;

void __wrap_job_start(struct job *job, void (*work)(void *context), void *context)
{
    __real_job_start(job, work, context);
    job_wait(job);
}
