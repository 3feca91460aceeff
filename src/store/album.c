/*
 * Only what the catalogue lists is ever deleted, in the order in which it was added. Files' dates count for
 * nothing, since a board with no battery stamps them wrongly and then leaps ahead. A picture's age is the
 * time that Moyun has run since, or the calendar's if a time server vouched for the clock both then and now.
 */
#include "store/album.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "store/png_file.h"
#include "util/clock.h"

#define RESERVE_BYTES 500e6 /* or a tenth of a small disk */

enum { RESERVE_FILES = 100, NOTE_PERIOD_S = 3600, COUNT_PERIOD_S = 600, WITNESS_LIFE_S = 3600 };

/* Whoever knows a name, as a web server does, may read that picture, but may not list the others. */
enum { FOLDER_MODE = 0751, PICTURE_MODE = 0644 };

/* The folder is opened anew each time, since staff may empty, move or mount it. */
struct visit {
    struct album *album;
    struct album_time now;
    int folder;
    struct catalogue catalogue;
};

struct album_time album_time_now(const char *witness_path)
{
    struct timespec date;
    struct stat witness;
    clock_gettime(CLOCK_REALTIME, &date);
    bool is_trusted = stat(witness_path, &witness) == 0 && date.tv_sec >= witness.st_mtime &&
                      date.tv_sec - witness.st_mtime < WITNESS_LIFE_S;
    return (struct album_time){clock_now_ns() / NS_PER_S, is_trusted ? date.tv_sec : 0};
}

void album_init(struct album *album, const char *folder, int64_t monotonic_s)
{
    *album = (struct album){.noted_s = monotonic_s};
    snprintf(album->folder.text, sizeof album->folder.text, "%s", folder);
}

static bool refuse_writing(const struct album *album, struct problem *problem)
{
    return problem_refuse(problem, "cannot write in %s: %s%s", album->folder.text, strerror(errno),
                          errno == EROFS ? "; does the service have it in ReadWritePaths?" : "");
}

static int open_folder(const char *path)
{
    if (mkdir(path, FOLDER_MODE) == 0)
        chmod(path, FOLDER_MODE); /* past the umask */
    else if (errno != EEXIST)
        return -1;
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* Leave either way. */
static bool enter(struct visit *visit, struct album *album, struct album_time now)
{
    *visit = (struct visit){album, now, open_folder(album->folder.text), .catalogue.file = -1};
    if (visit->folder < 0 || faccessat(visit->folder, ".", W_OK, 0) != 0 ||
        !catalogue_open(&visit->catalogue, visit->folder))
        return false;
    visit->catalogue.head.running_s += now.monotonic_s - album->noted_s;
    return true;
}

static void leave(struct visit *visit)
{
    catalogue_close(&visit->catalogue);
    if (visit->folder >= 0)
        close(visit->folder);
}

static bool note_head(struct visit *visit)
{
    if (!catalogue_write_head(&visit->catalogue))
        return false;
    visit->album->noted_s = visit->now.monotonic_s;
    return true;
}

static bool has_room(const struct visit *visit, int64_t picture_bytes, struct problem *problem)
{
    struct statvfs disk;
    if (fstatvfs(visit->folder, &disk) != 0)
        return refuse_writing(visit->album, problem);
    double block_bytes = (double)disk.f_frsize;
    double reserve_bytes = fmin(RESERVE_BYTES, block_bytes * (double)disk.f_blocks / 10);
    if (block_bytes * (double)disk.f_bavail >= reserve_bytes + (double)picture_bytes &&
        (!disk.f_files || disk.f_favail >= RESERVE_FILES))
        return true;
    return problem_refuse(problem, "the disk of %s is nearly full; move pictures away, or set keep.limit_mb",
                          visit->album->folder.text);
}

struct picture_path {
    char text[PATH_MAX + sizeof(struct picture_name)];
};

static struct picture_path path_of(const struct album *album, const struct picture_name *name)
{
    struct picture_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", album->folder.text, name->text);
    return path;
}

/* 0 if the picture is gone, or its entry is damaged. */
static int64_t measure(const struct visit *visit, int64_t index, struct catalogue_entry *entry)
{
    struct stat status;
    bool is_there = catalogue_read(&visit->catalogue, index, entry) &&
                    fstatat(visit->folder, entry->name.text, &status, AT_SYMLINK_NOFOLLOW) == 0;
    return is_there && S_ISREG(status.st_mode) ? status.st_size : 0;
}

/* A power cut can leave part of the last picture. */
static void sweep(const struct visit *visit)
{
    struct catalogue_entry last;
    if (catalogue_read(&visit->catalogue, visit->catalogue.end - 1, &last) &&
        faccessat(visit->folder, last.name.text, F_OK, 0) != 0)
        staged_file_sweep(path_of(visit->album, &last.name).text);
}

static bool write_picture(const char *path, const struct image *image)
{
    struct staged_file file;
    if (!staged_file_open(&file, path))
        return false;
    fchmod(fileno(file.stream), PICTURE_MODE); /* FAT refuses, which does no harm */
    bool is_written = png_file_write(&file, image) && staged_file_commit(&file);
    staged_file_discard(&file);
    return is_written;
}

/* It is listed first, so that no picture escapes the limits. */
static bool add(struct visit *visit, const struct image *image, struct picture_name *name)
{
    struct catalogue *catalogue = &visit->catalogue;
    struct catalogue_entry entry = {.running_s = catalogue->head.running_s, .date_s = visit->now.date_s};
    sweep(visit);
    if (!picture_name_draw(&entry.name) || !note_head(visit) || !catalogue_append(catalogue, &entry) ||
        !write_picture(path_of(visit->album, &entry.name).text, image))
        return false;
    *name = entry.name;
    visit->album->bytes += measure(visit, catalogue->end - 1, &entry);
    return true;
}

bool album_add(struct album *album, const struct image *image, struct album_time now,
               struct picture_name *name, struct problem *problem)
{
    struct visit visit;
    bool is_added = (enter(&visit, album, now) || refuse_writing(album, problem)) &&
                    has_room(&visit, album_picture_bytes(image->width_px, image->height_px), problem) &&
                    (add(&visit, image, name) || refuse_writing(album, problem));
    leave(&visit);
    return is_added;
}

static bool delete_oldest(struct visit *visit)
{
    struct catalogue_entry entry;
    int64_t bytes = measure(visit, visit->catalogue.head.first, &entry);
    if (bytes && unlinkat(visit->folder, entry.name.text, 0) != 0 && errno != ENOENT)
        return false;
    visit->album->bytes -= bytes;
    visit->catalogue.head.first++;
    return true;
}

/* One with no date is at least as old as a later one that has. */
static int64_t first_unexpired(const struct visit *visit)
{
    const struct catalogue *catalogue = &visit->catalogue;
    int64_t first = catalogue->head.first;
    int64_t expire_s = visit->album->expire_s;
    for (int64_t i = first; expire_s && i < catalogue->end; i++) {
        struct catalogue_entry entry;
        if (!catalogue_read(catalogue, i, &entry))
            continue;
        if (catalogue->head.running_s - entry.running_s >= expire_s ||
            (entry.date_s && visit->now.date_s - entry.date_s >= expire_s))
            first = i + 1;
        else if (entry.date_s || !visit->now.date_s)
            break;
    }
    return first;
}

static void count_bytes(struct visit *visit)
{
    struct catalogue_entry entry;
    visit->album->bytes = 0;
    for (int64_t i = visit->catalogue.head.first; i < visit->catalogue.end; i++)
        visit->album->bytes += measure(visit, i, &entry);
    visit->album->count_due_s = visit->now.monotonic_s + COUNT_PERIOD_S;
}

/* The sum is kept up as pictures come and go, but staff may have taken some away. */
static bool sum_is_in_doubt(const struct visit *visit)
{
    const struct album *album = visit->album;
    struct catalogue_entry entry;
    return !album->count_due_s ||
           (album->bytes > album->limit_bytes && (visit->now.monotonic_s >= album->count_due_s ||
                                                  !measure(visit, visit->catalogue.head.first, &entry)));
}

/* The newest stays whatever its size, since its visitor has yet to fetch it. */
static bool is_over_limit(const struct visit *visit)
{
    return visit->album->limit_bytes && visit->album->bytes > visit->album->limit_bytes &&
           visit->catalogue.head.first < visit->catalogue.end - 1;
}

static bool prune(struct visit *visit)
{
    struct catalogue *catalogue = &visit->catalogue;
    int64_t first_before = catalogue->head.first;
    if (visit->album->limit_bytes && sum_is_in_doubt(visit))
        count_bytes(visit);
    for (int64_t first = first_unexpired(visit); catalogue->head.first < first || is_over_limit(visit);) {
        if (!delete_oldest(visit))
            return false;
    }
    bool is_due =
        first_before < catalogue->end && visit->now.monotonic_s - visit->album->noted_s >= NOTE_PERIOD_S;
    return (!is_due && catalogue->head.first == first_before) || note_head(visit);
}

bool album_tend(struct album *album, int64_t picture_bytes, struct album_time now, struct problem *problem)
{
    struct visit visit;
    bool can_add = ((enter(&visit, album, now) && prune(&visit)) || refuse_writing(album, problem)) &&
                   has_room(&visit, picture_bytes, problem);
    leave(&visit);
    return can_add;
}

void album_finish(struct album *album, struct album_time now)
{
    struct visit visit;
    if (enter(&visit, album, now))
        note_head(&visit);
    leave(&visit);
}
