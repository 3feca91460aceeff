#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

/*
 * A file that appears whole or not at all: it is written under another name and then renamed, so a failure
 * never harms what was there. "-" is standard output; it, pipes and devices are written directly.
 */
struct staged_file {
    FILE *stream;
    const char *name; /* for messages */
    char target[PATH_MAX];
    char staging[PATH_MAX + 32]; /* empty when written directly */
};

/* Both log why they fail, and then leave nothing to discard. The path is borrowed. */
bool staged_file_open(struct staged_file *file, const char *path);
bool staged_file_commit(struct staged_file *file);

bool staged_file_is_direct(const char *path);

/* Harmless on a zeroed, failed or committed file. */
void staged_file_discard(struct staged_file *file);
