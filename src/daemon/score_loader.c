#include "daemon/score_loader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "exhibit/engine.h"
#include "util/alloc.h"
#include "util/job.h"

struct score_loader {
    struct job job;
    int file;
    char name[256];
    struct settings settings;
    struct score score;
    struct problem problem;
    bool succeeded;
};

static bool is_playable(const struct score_loader *loader, struct problem *problem)
{
    struct stat status;
    if (fstat(loader->file, &status) != 0 || !S_ISREG(status.st_mode))
        return problem_refuse(problem, "%s is not an ordinary file", loader->name);
    return status.st_size <= SCORE_LOADER_LIMIT_MB << 20 ||
           problem_refuse(problem, "%s is larger than %d MB; split it", loader->name, SCORE_LOADER_LIMIT_MB);
}

static bool read_score(struct score_loader *loader, FILE *stream)
{
    struct stroke_reader reader;
    rewind(stream);
    if (!stroke_reader_init(&reader, stream, loader->name, &loader->settings, &loader->problem))
        return false;
    reader.brush = engine_default_brush(&loader->settings);
    return score_read(&loader->score, &reader, &loader->problem);
}

static void load(void *context)
{
    struct score_loader *loader = context;
    FILE *stream = fdopen(loader->file, "r");
    if (stream) {
        loader->succeeded = is_playable(loader, &loader->problem) && read_score(loader, stream);
        fclose(stream);
    } else {
        problem_describe(&loader->problem, "cannot read %s: %s", loader->name, strerror(errno));
        close(loader->file);
    }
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
