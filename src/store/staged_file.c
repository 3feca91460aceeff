#include "store/staged_file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "util/log.h"

static bool give_up(struct staged_file *file)
{
    struct problem problem;
    problem_describe(&problem, "cannot write %s: %s", file->name, strerror(errno));
    if (file->problem)
        *file->problem = problem;
    else
        log_error("%s", problem.text);
    staged_file_discard(file);
    return false;
}

/* Not mkstemp(), whose files only their owner can read. */
static FILE *open_staging(struct staged_file *file)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(file->staging, sizeof file->staging, "%s.%x%lx.part", file->target, (unsigned)getpid(),
             now.tv_nsec);
    FILE *stream = fopen(file->staging, "wxe");
    if (!stream)
        file->staging[0] = '\0';
    return stream;
}

static FILE *open_beside(struct staged_file *file, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        snprintf(file->target, sizeof file->target, "%s", path);
        return errno == ENOENT && *path ? open_staging(file) : NULL;
    }
    if (access(path, W_OK) != 0 || !realpath(path, file->target))
        return NULL;
    FILE *stream = open_staging(file);
    if (stream)
        fchmod(fileno(stream), status.st_mode & ACCESSPERMS); /* FAT refuses, which does no harm */
    return stream;
}

static bool is_stdout(const char *path)
{
    return strcmp(path, "-") == 0;
}

bool staged_file_is_direct(const char *path)
{
    struct stat status;
    return is_stdout(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool open_file(struct staged_file *file, const char *path, struct problem *problem)
{
    *file = (struct staged_file){.name = path, .problem = problem};
    if (is_stdout(path))
        *file = (struct staged_file){.name = "standard output", .stream = stdout};
    else
        file->stream = staged_file_is_direct(path) ? fopen(path, "we") : open_beside(file, path);
    return file->stream || give_up(file);
}

bool staged_file_open(struct staged_file *file, const char *path)
{
    return open_file(file, path, NULL);
}

static DIR *open_folder_of(const char *path)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    return opendir(dirname(folder));
}

/* Until then a power cut could undo the renaming. The file is whole either way. */
static void sync_folder_of(const char *path)
{
    DIR *folder = open_folder_of(path);
    if (!folder)
        return;
    fsync(dirfd(folder));
    closedir(folder);
}

static bool close_stream(struct staged_file *file)
{
    FILE *stream = file->stream;
    file->stream = NULL;
    return !stream || stream == stdout || fclose(stream) == 0;
}

bool staged_file_commit(struct staged_file *file)
{
    bool is_staged = file->staging[0];
    if (fflush(file->stream) != 0 || ferror(file->stream) || (is_staged && fsync(fileno(file->stream)) != 0))
        return give_up(file);
    if (!close_stream(file) || (is_staged && rename(file->staging, file->target) != 0))
        return give_up(file);
    if (is_staged)
        sync_folder_of(file->target);
    file->staging[0] = '\0';
    return true;
}

bool staged_file_write(const char *path, bool (*fill)(FILE *stream, void *context), void *context,
                       struct problem *problem)
{
    struct staged_file file;
    return open_file(&file, path, problem) &&
           (fill(file.stream, context) ? staged_file_commit(&file) : give_up(&file));
}

void staged_file_sweep(const char *path)
{
    DIR *folder = open_folder_of(path);
    if (!folder)
        return;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strncmp(entry->d_name, name, strlen(name)) == 0 &&
            fnmatch(".*.part", entry->d_name + strlen(name), 0) == 0)
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
}

void staged_file_discard(struct staged_file *file)
{
    close_stream(file);
    if (file->staging[0])
        unlink(file->staging);
    file->staging[0] = '\0';
}
