#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

#include "util/problem.h"

/*
 * A file that appears whole or not at all: it is written under another name and then renamed, so a failure
 * never harms what was there. "-" is standard output; it, pipes and devices are written directly.
 */
struct staged_file {
    FILE *stream;
    const char *name;        /* for messages */
    struct problem *problem; /* takes the message in place of the log, if it is given */
    char target[PATH_MAX];
    char staging[PATH_MAX + 32]; /* empty when written directly */
};

/* Both log why they fail, and then leave nothing to discard. The path is borrowed. */
bool staged_file_open(struct staged_file *file, const char *path);
bool staged_file_commit(struct staged_file *file);

/* Opens, fills and commits, and logs nothing. A `fill` that fails leaves the cause in errno. */
bool staged_file_write(const char *path, bool (*fill)(FILE *stream, void *context), void *context,
                       struct problem *problem);

/* Removes what earlier writes left beside the path when they were killed. None may be running. */
void staged_file_sweep(const char *path);

bool staged_file_is_direct(const char *path);

/* Harmless on a zeroed, failed or committed file. */
void staged_file_discard(struct staged_file *file);
