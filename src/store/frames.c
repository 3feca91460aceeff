#include "store/frames.h"

/* Higher levels find little more in paper grain, and a board's CPU is wanted for other things. */
enum { LEVEL = 1, WINDOW_LOG_LIMIT = 23 };

void frame_writer_init(struct frame_writer *writer, FILE *stream)
{
    *writer = (struct frame_writer){stream, ZSTD_createCCtx(), false};
    writer->failed = !writer->zstd ||
                     ZSTD_isError(ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel, LEVEL)) ||
                     ZSTD_isError(ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_checksumFlag, 1));
}

static void compress(struct frame_writer *writer, ZSTD_inBuffer input, ZSTD_EndDirective directive)
{
    char buffer[FRAMES_BUFFER_BYTES];
    for (bool is_done = false; !is_done && !writer->failed;) {
        ZSTD_outBuffer output = {buffer, sizeof buffer, 0};
        size_t left = ZSTD_compressStream2(writer->zstd, &output, &input, directive);
        writer->failed = ZSTD_isError(left) || fwrite(buffer, 1, output.pos, writer->stream) != output.pos;
        is_done = directive == ZSTD_e_end ? left == 0 : input.pos == input.size;
    }
}

void frame_writer_put(struct frame_writer *writer, const void *bytes, size_t size)
{
    compress(writer, (ZSTD_inBuffer){bytes, size, 0}, ZSTD_e_continue);
}

void frame_writer_end(struct frame_writer *writer)
{
    compress(writer, (ZSTD_inBuffer){"", 0, 0}, ZSTD_e_end);
}

bool frame_writer_finish(struct frame_writer *writer)
{
    ZSTD_freeCCtx(writer->zstd);
    return !writer->failed;
}

void frame_reader_init(struct frame_reader *reader, FILE *stream)
{
    *reader = (struct frame_reader){.stream = stream, .zstd = ZSTD_createDCtx()};
    if (reader->zstd)
        ZSTD_DCtx_setParameter(reader->zstd, ZSTD_d_windowLogMax, WINDOW_LOG_LIMIT);
}

void frame_reader_finish(struct frame_reader *reader)
{
    ZSTD_freeDCtx(reader->zstd);
}

bool frame_reader_has_more(struct frame_reader *reader)
{
    if (reader->input.pos == reader->input.size)
        reader->input = (ZSTD_inBuffer){reader->buffer,
                                        fread(reader->buffer, 1, sizeof reader->buffer, reader->stream), 0};
    return reader->input.size > 0;
}

/* Until the output is full or the frame is over. */
static bool decompress(struct frame_reader *reader, ZSTD_outBuffer *output)
{
    while (reader->zstd && output->pos < output->size && !reader->frame_is_over) {
        bool has_input = frame_reader_has_more(reader);
        size_t before = output->pos;
        size_t wanted = ZSTD_decompressStream(reader->zstd, output, &reader->input);
        if (ZSTD_isError(wanted))
            return false;
        reader->frame_is_over = wanted == 0;
        reader->is_cut_short = wanted && !has_input && output->pos == before;
        if (reader->is_cut_short)
            return false;
    }
    return reader->zstd;
}

bool frame_reader_take(struct frame_reader *reader, void *bytes, size_t size)
{
    ZSTD_outBuffer output = {bytes, size, 0};
    return decompress(reader, &output) && output.pos == size;
}

bool frame_reader_end(struct frame_reader *reader)
{
    char surplus;
    ZSTD_outBuffer output = {&surplus, 1, 0};
    bool ends = decompress(reader, &output) && output.pos == 0;
    reader->frame_is_over = false;
    return ends;
}
