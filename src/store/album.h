#pragma once

#include "store/catalogue.h"
#include "store/folder.h"
#include "store/image.h"
#include "util/problem.h"

/* Written by systemd-timesyncd whenever it has checked the clock. */
#define ALBUM_TIME_WITNESS "/run/systemd/timesync/synchronized"

struct album_time {
    int64_t monotonic_s;
    int64_t date_s; /* 0 if the clock cannot be trusted */
};

/* The folder of pictures that visitors have kept. Every call waits for the disk. */
struct album {
    struct path folder;
    int64_t expire_s, limit_bytes; /* 0 for none */
    int64_t noted_s;               /* monotonic: running time until then is in the catalogue */
    int64_t bytes, count_due_s;    /* of all pictures, known only while there is a limit */
};

/* About the most that one takes. */
static inline int64_t album_picture_bytes(int width_px, int height_px)
{
    return (int64_t)3 * width_px * height_px;
}

struct album_time album_time_now(const char *witness_path);

/* Touches no file. Set the limits afterwards, and at will. */
void album_init(struct album *album, const char *folder, int64_t monotonic_s);

bool album_add(struct album *album, const struct image *image, struct album_time now,
               struct picture_name *name, struct problem *problem);

/* Deletes what is past the limits. True if a picture of that many bytes could then be added. */
bool album_tend(struct album *album, int64_t picture_bytes, struct album_time now, struct problem *problem);

/* Notes the running time. */
void album_finish(struct album *album, struct album_time now);
