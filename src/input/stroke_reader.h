#pragma once

#include "input/contact.h"
#include "input/stroke_format.h"
#include "settings/settings.h"
#include "util/lines.h"

/* Reads a stroke file one event at a time, so a file of any length may come down a pipe. */
struct stroke_reader {
    struct vec2 sheet_mm;                    /* 0 if the file does not say */
    int picture_width_px, picture_height_px; /* likewise */
    struct brush_spec brush; /* the caller sets it once the header is read; `brush` lines change it */
    bool was_cut_short;      /* known at the end: a torn line was dropped, or contacts were still down */

    struct lines lines;
    char *pending; /* the line after the header */
    struct stroke_ids down;
    int64_t time_ns;
};

struct stroke_event {
    enum { STROKE_CONTACT, STROKE_CLEAR, STROKE_PRINT, STROKE_END } kind;
    struct contact contact; /* its time_ns counts for every kind */
};

/* Reads the header, and lays its look settings over `settings`. The stream and name are borrowed. */
bool stroke_reader_init(struct stroke_reader *reader, FILE *stream, const char *name,
                        struct settings *settings, struct problem *problem);

/* Contacts that are still down when the file ends are cancelled before STROKE_END. */
bool stroke_reader_next(struct stroke_reader *reader, struct stroke_event *event, struct problem *problem);
