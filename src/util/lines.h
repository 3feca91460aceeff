#pragma once

#include <stdio.h>

#include "util/problem.h"

#define LINES_LENGTH_LIMIT 4096

/* Reads a text file as any editor saves it: LF, CRLF or CR, with or without a byte order mark. */
struct lines {
    FILE *stream; /* borrowed, like the name */
    const char *name;
    long number;
    bool may_be_torn; /* lets the file end in the zeros that a power cut leaves */
    bool unfinished;  /* the file ended in this line */
    bool after_cr;
    char buffer[LINES_LENGTH_LIMIT + 1];
};

/* Gives the next line that is not blank, trimmed and without its # comment, or NULL at the end. */
bool lines_next(struct lines *lines, char **line, struct problem *problem);

/* Puts the file and line in front of the problem. */
void lines_locate(const struct lines *lines, struct problem *problem);
