#pragma once

#include "store/folder.h"
#include "store/packed_patch.h"
#include "util/job.h"
#include "util/problem.h"

/* The sheet's file in the state folder. Saves run on a thread of their own, one at a time. */
struct archive {
    struct path path;
    int lock;               /* the folder, while no other daemon may use it */
    struct problem finding; /* what was wrong with the file at the start; empty if nothing was */
    struct problem failure; /* of the last save; likewise */
    int64_t bytes_written;

    struct job job;
    struct saving { /* the thread's, while it runs */
        struct sheet_copy *copy;
        uint16_t running_s;
        enum fidelity fidelity;
        const char *aside_as; /* the file is not ours to overwrite until it has been renamed to this */
        const char *fault;    /* why not */
        int64_t whole_bytes, change_bytes, bytes;
        struct problem finding, failure;
    } saving;
};

/* Loads what there is. It cannot fail: the show goes on without a disk, and the log says so. */
void archive_open(struct archive *archive, struct sheet_copy *copy);
void archive_close(struct archive *archive);

/* The copy is the archive's until it is idle again. An exact save rewrites the file. Patches that are saved
 * coarsely stay unsaved. */
void archive_save(struct archive *archive, struct sheet_copy *copy, uint16_t running_s,
                  enum fidelity fidelity);
bool archive_is_idle(struct archive *archive);
void archive_wait(struct archive *archive);
