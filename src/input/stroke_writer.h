#pragma once

#include <stdio.h>

#include "input/stroke_reader.h"
#include "settings/settings.h"

/*
 * Writes a stroke file that reads back bit for bit. It always reads back: values are clamped to the format's
 * ranges, time never runs backwards, and a contact that the engine would ignore is left out.
 * The first write error is logged, and nothing more is written after it.
 */
struct stroke_writer;

struct stroke_header {
    const struct settings *settings; /* its look settings go into the file; NULL for none */
    struct vec2 sheet_mm;
    int picture_width_px, picture_height_px; /* 0 for none */
};

/*
 * Starts a recording, which stays readable however it is cut short. A file that is already there is kept as
 * PATH.old. Logs why and returns NULL on failure.
 */
struct stroke_writer *stroke_writer_open(const char *path, const struct stroke_header *header);

/* Writes to a stream that stays the caller's. The name is for messages. */
struct stroke_writer *stroke_writer_on_stream(FILE *stream, const char *name,
                                              const struct stroke_header *header);

void stroke_writer_contact(struct stroke_writer *writer, const struct contact *contact);
void stroke_writer_event(struct stroke_writer *writer, const struct stroke_event *event);

/* Both say whether everything so far was written. Closing NULL succeeds. */
bool stroke_writer_flush(struct stroke_writer *writer);
bool stroke_writer_close(struct stroke_writer *writer);
