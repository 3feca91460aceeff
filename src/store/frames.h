#pragma once

/* A file as a run of zstd frames, each with its own checksum. The streams are borrowed. */

#include <stdbool.h>
#include <stdio.h>
#include <zstd.h>

#define FRAMES_BUFFER_BYTES 32768

struct frame_writer {
    FILE *stream;
    ZSTD_CCtx *zstd;
    bool failed;
};

void frame_writer_init(struct frame_writer *writer, FILE *stream);
void frame_writer_put(struct frame_writer *writer, const void *bytes, size_t size);
void frame_writer_end(struct frame_writer *writer);

/* Whether everything reached the stream. */
bool frame_writer_finish(struct frame_writer *writer);

struct frame_reader {
    FILE *stream;
    ZSTD_DCtx *zstd;
    ZSTD_inBuffer input;
    bool frame_is_over;
    bool is_cut_short; /* the file ended inside a frame */
    char buffer[FRAMES_BUFFER_BYTES];
};

void frame_reader_init(struct frame_reader *reader, FILE *stream);
void frame_reader_finish(struct frame_reader *reader);

bool frame_reader_has_more(struct frame_reader *reader);

/* Exactly that many bytes of the present frame. Nothing vouches for them until it has ended. */
bool frame_reader_take(struct frame_reader *reader, void *bytes, size_t size);

/* Whether the frame ends here, with the right checksum. */
bool frame_reader_end(struct frame_reader *reader);
