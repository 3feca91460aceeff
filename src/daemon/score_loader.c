#include "daemon/score_loader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "exhibit/engine.h"
#include "util/alloc.h"
#include "util/job.h"

struct score_loader {
    struct job job;
    struct commission commission;
    int file; /* this and the next two are for a stroke file */
    char name[256];
    struct settings settings;
    struct score score;
    struct problem problem;
    bool succeeded;
};

static void load(void *context)
{
    struct score_loader *loader = context;
    struct stroke_reader reader;
    loader->succeeded =
        drawing_open(&reader, loader->file, loader->name, &loader->settings, &loader->problem) &&
        drawing_read_rest(&loader->score, &reader, engine_default_brush(&loader->settings), &loader->problem);
}

struct score_loader *score_loader_start(int file, const char *name, const struct settings *settings,
                                        struct problem *problem)
{
    int own_file = fcntl(file, F_DUPFD_CLOEXEC, 0);
    if (own_file < 0) {
        problem_describe(problem, "cannot read %s: %s", name, strerror(errno));
        return NULL;
    }
    struct score_loader *loader = alloc_zeroed(1, sizeof *loader);
    loader->file = own_file;
    loader->settings = *settings;
    snprintf(loader->name, sizeof loader->name, "%s", name);
    job_start(&loader->job, load, loader);
    return loader;
}

static void fulfil(void *context)
{
    struct score_loader *loader = context;
    loader->succeeded = commission_fulfil(&loader->commission, &loader->score, &loader->problem);
}

struct score_loader *score_loader_commission(const struct commission *commission)
{
    struct score_loader *loader = alloc_zeroed(1, sizeof *loader);
    loader->commission = *commission;
    job_start(&loader->job, fulfil, loader);
    return loader;
}

bool score_loader_is_done(const struct score_loader *loader)
{
    return !job_is_running(&loader->job);
}

bool score_loader_finish(struct score_loader *loader, struct score *score, struct problem *problem)
{
    job_wait(&loader->job);
    bool succeeded = loader->succeeded;
    *score = loader->score;
    *problem = loader->problem;
    free(loader);
    return succeeded;
}

void score_loader_abandon(struct score_loader *loader)
{
    if (!loader)
        return;
    struct score score;
    score_loader_finish(loader, &score, &(struct problem){0});
    score_finish(&score);
}
