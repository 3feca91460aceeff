#include "store/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "store/sheet_file.h"
#include "store/staged_file.h"
#include "util/log.h"

/* Rewriting adds a quarter to what is written, and bounds the time that loading takes. */
enum { CHANGES_PER_WHOLE = 4, SMALL_FILE_BYTES = 4 << 20, ASIDE_LIMIT = 1000 };

static bool take_lock(struct archive *archive, struct problem *problem)
{
    if (archive->lock >= 0)
        return true;
    folder_make(FOLDER_STATE);
    struct path folder = folder_path(FOLDER_STATE, "");
    int lock = open(folder.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return problem_refuse(problem, "cannot open %s: %s", folder.text, strerror(errno));
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(lock);
        return problem_refuse(problem, "another daemon keeps its sheet in %s", folder.text);
    }
    archive->lock = lock;
    staged_file_sweep(archive->path.text);
    return true;
}

/* The finding says where the file went, or why it could not go. */
static bool set_aside(struct archive *archive, struct problem *problem)
{
    struct saving *saving = &archive->saving;
    const char *path = archive->path.text;
    char aside[PATH_MAX + 32];
    int number = 0;
    do
        snprintf(aside, sizeof aside, "%s.%s-%d", path, saving->aside_as, ++number);
    while (number < ASIDE_LIMIT && access(aside, F_OK) == 0);
    if (renameat2(AT_FDCWD, path, AT_FDCWD, aside, RENAME_NOREPLACE) == 0) {
        problem_describe(&saving->finding, "the saved sheet %s; it is kept as %s", saving->fault, aside);
    } else if (errno != ENOENT) {
        problem_describe(problem, "cannot set %s aside: %s", path, strerror(errno));
        return problem_refuse(&saving->finding, "the saved sheet %s; %s", saving->fault, problem->text);
    }
    saving->aside_as = NULL;
    return true;
}

static void take_finding(struct archive *archive)
{
    if (strcmp(archive->saving.finding.text, archive->finding.text) != 0)
        log_warning("%s", archive->saving.finding.text);
    archive->finding = archive->saving.finding;
}

static void report(struct archive *archive, const char *aside_as, const char *fault)
{
    archive->saving.aside_as = aside_as;
    archive->saving.fault = fault;
    set_aside(archive, &(struct problem){0});
    take_finding(archive);
}

static void load(struct archive *archive, struct sheet_copy *copy)
{
    FILE *stream = fopen(archive->path.text, "re");
    if (!stream) {
        if (errno != ENOENT)
            report(archive, "unread", "cannot be opened");
        return;
    }
    enum sheet_reading reading = sheet_file_read(stream, copy);
    fclose(stream);
    copy->is_unsaved = reading == SHEET_DAMAGED && sheet_copy_exists(copy);
    if (reading == SHEET_NEWER)
        report(archive, "newer", "is from a newer version of Moyun");
    if (reading == SHEET_DAMAGED)
        report(archive, "damaged",
               copy->is_unsaved ? "is damaged, and only its older part is back" : "is damaged");
}

void archive_open(struct archive *archive, struct sheet_copy *copy)
{
    *archive = (struct archive){.path = folder_path(FOLDER_STATE, "sheet"), .lock = -1};
    *copy = (struct sheet_copy){0};
    if (take_lock(archive, &archive->failure)) {
        load(archive, copy);
        return;
    }
    archive->saving.aside_as = "unread";
    archive->saving.fault = "was out of reach at the start";
    log_warning("the sheet is not being saved: %s", archive->failure.text);
}

void archive_close(struct archive *archive)
{
    archive_wait(archive);
    if (archive->lock >= 0)
        close(archive->lock);
    archive->lock = -1;
}

static bool fill_whole(FILE *stream, void *context)
{
    struct saving *saving = context;
    bool is_written = sheet_file_write_whole(stream, saving->copy, saving->running_s);
    saving->bytes = ftell(stream);
    return is_written;
}

static bool rewrite(struct archive *archive, struct problem *problem)
{
    struct saving *saving = &archive->saving;
    if (!take_lock(archive, problem) || (saving->aside_as && !set_aside(archive, problem)) ||
        !staged_file_write(archive->path.text, fill_whole, saving, problem))
        return false;
    saving->whole_bytes = saving->bytes;
    saving->change_bytes = 0;
    return true;
}

/* Only to the very file that was left there: after a failure its end is torn, and it must be rewritten. */
static bool append(struct archive *archive)
{
    struct saving *saving = &archive->saving;
    FILE *stream = fopen(archive->path.text, "r+e");
    if (!stream)
        return false;
    int64_t size = saving->whole_bytes + saving->change_bytes;
    bool is_written = fseek(stream, 0, SEEK_END) == 0 && ftell(stream) == size &&
                      sheet_file_write_changes(stream, saving->copy, saving->fidelity, saving->running_s) &&
                      fflush(stream) == 0 && fdatasync(fileno(stream)) == 0;
    saving->bytes = is_written ? ftell(stream) - size : 0;
    saving->change_bytes += saving->bytes;
    return fclose(stream) == 0 && is_written;
}

static void save(void *context)
{
    struct archive *archive = context;
    struct saving *saving = &archive->saving;
    bool is_appended = saving->fidelity != FIDELITY_EXACT && append(archive);
    bool is_saved = is_appended || rewrite(archive, &saving->failure);
    if (is_saved)
        saving->failure.text[0] = '\0';
    if (is_saved && (!is_appended || saving->fidelity == FIDELITY_ROUNDED))
        sheet_copy_note_saved(saving->copy);
    saving->copy->is_on_file = is_saved;
}

static void take_result(struct archive *archive)
{
    const struct problem *failure = &archive->saving.failure;
    if (*failure->text && strcmp(failure->text, archive->failure.text) != 0)
        log_warning("the sheet is not being saved: %s", failure->text);
    else if (!*failure->text && *archive->failure.text)
        log_info("the sheet is being saved again");
    archive->failure = *failure;
    take_finding(archive);
    archive->bytes_written += *failure->text ? 0 : archive->saving.bytes;
}

void archive_save(struct archive *archive, struct sheet_copy *copy, uint16_t running_s,
                  enum fidelity fidelity)
{
    archive_wait(archive);
    struct saving *saving = &archive->saving;
    saving->copy = copy;
    saving->running_s = running_s;
    bool is_long = saving->change_bytes > CHANGES_PER_WHOLE * saving->whole_bytes + SMALL_FILE_BYTES;
    saving->fidelity = is_long || !copy->is_on_file ? FIDELITY_EXACT : fidelity;
    job_start(&archive->job, save, archive);
}

void archive_wait(struct archive *archive)
{
    if (!archive->job.has_thread)
        return;
    job_wait(&archive->job);
    take_result(archive);
}

bool archive_is_idle(struct archive *archive)
{
    if (!job_is_running(&archive->job))
        archive_wait(archive);
    return !archive->job.has_thread;
}
