#include "daemon/errand.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NICENESS = 10 }; /* frames come first */

static void add_snapshot(struct errand *errand, struct album_time now)
{
    struct extent size = errand->snapshot.size;
    size_t bytes = (size_t)4 * size.width_px * size.height_px;
    uint8_t *rgba = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, errand->snapshot.file, 0);
    if (rgba == MAP_FAILED) {
        problem_describe(&errand->failure, "cannot map the picture: %s", strerror(errno));
        return;
    }
    album_add(&errand->album, &(struct image){size.width_px, size.height_px, rgba}, now, &errand->name,
              &errand->failure);
    munmap(rgba, bytes);
}

static void run(void *context)
{
    struct errand *errand = context;
    setpriority(PRIO_PROCESS, gettid(), NICENESS);
    struct album_time now = album_time_now(ALBUM_TIME_WITNESS);
    if (errand->snapshot.phase == SNAPSHOT_READY)
        add_snapshot(errand, now);
    else
        album_tend(&errand->album, album_picture_bytes(errand->picture.width_px, errand->picture.height_px),
                   now, &errand->failure);
    snapshot_finish(&errand->snapshot);
}

void errand_start(struct errand *errand)
{
    errand->name.text[0] = errand->failure.text[0] = '\0';
    job_start(&errand->job, run, errand);
}
