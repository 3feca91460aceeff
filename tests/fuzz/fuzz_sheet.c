/*
 * A checksum would turn nearly every input away, so the input gives what the frames hold, and may follow them
 * as rubbish. Only one that begins like a sheet is the file itself. Whatever is accepted must be written and
 * read back with the same totals, and go onto a sheet of another size.
 */
#include <string.h>

#include "fuzz.h"
#include "store/frames.h"
#include "store/sheet_file.h"

static void read_memory(char *bytes, size_t size, struct sheet_copy *copy)
{
    FILE *stream = fmemopen(bytes, size, "r");
    sheet_file_read(stream, copy);
    fclose(stream);
}

static void check(const struct sheet_copy *copy)
{
    char *bytes = NULL;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    require(sheet_file_write_whole(stream, copy, 0));
    fclose(stream);
    struct sheet_copy again;
    read_memory(bytes, size, &again);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        require(memcmp(again.planes[layer].sums, copy->planes[layer].sums, sizeof again.planes[0].sums) == 0);
    sheet_copy_finish(&again);
    free(bytes);
    sheet_copy_init(&again, (const struct grid_size[LAYER_COUNT]){{5, 3}, {11, 7}, {11, 7}, {11, 7}});
    sheet_copy_resample(&again, copy);
    sheet_copy_finish(&again);
}

/* The input, over and over. */
struct tape {
    const uint8_t *data;
    size_t size, at;
};

static uint8_t take(struct tape *tape)
{
    return tape->data[tape->at++ % tape->size];
}

static void copy_bytes(struct frame_writer *writer, struct tape *tape, size_t count)
{
    uint8_t bytes[sizeof(uint16_t) * COPY_PATCH_POINTS * COPY_CHANNEL_LIMIT];
    for (size_t i = 0; i < count; i++)
        bytes[i] = take(tape);
    frame_writer_put(writer, bytes, count);
}

/* Well formed, unless the tape says otherwise. */
static void write_entry(struct frame_writer *writer, struct tape *tape, const struct sheet_copy *shape)
{
    uint8_t fidelity = take(tape) % (FIDELITY_EIGHTH + 2);
    int shrinking = fidelity > FIDELITY_ROUNDED ? 2 * (fidelity - FIDELITY_ROUNDED) : 0;
    frame_writer_put(writer, (const uint8_t[]){fidelity, 0}, 2);
    copy_bytes(writer, tape, 2);
    for (const struct plane *plane = shape->planes; plane < shape->planes + LAYER_COUNT; plane++) {
        for (int patch = 0; patch < plane->patch_count; patch++) {
            uint8_t choice = take(tape);
            uint8_t follows = choice < 250 ? choice % 2 : choice - 250;
            frame_writer_put(writer, &follows, 1);
            copy_bytes(writer, tape,
                       follows ? (plane_patch_bytes(plane) >> shrinking) - (choice == 249) : choice == 248);
        }
    }
    frame_writer_end(writer);
}

static void write_frames(FILE *stream, struct tape *tape)
{
    struct grid_size sizes[LAYER_COUNT];
    struct frame_writer writer;
    frame_writer_init(&writer, stream);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        sizes[layer].width = take(tape) % 48;
        sizes[layer].height = take(tape) % 40;
        frame_writer_put(&writer, (const uint8_t[]){sizes[layer].width, 0, sizes[layer].height, 0}, 4);
    }
    frame_writer_end(&writer);
    struct sheet_copy shape;
    sheet_copy_init(&shape, sizes);
    for (int entries = take(tape) % 4; entries > 0; entries--)
        write_entry(&writer, tape, &shape);
    sheet_copy_finish(&shape);
    frame_writer_finish(&writer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    char *bytes = NULL;
    size_t file_size;
    FILE *stream = open_memstream(&bytes, &file_size);
    struct tape tape = {data, size, 0};
    if (take(&tape) != 'm') {
        fwrite("moyun-sheet\n\1\0\0", 1, 16, stream);
        write_frames(stream, &tape);
    }
    if (*data == 'm' || *data % 2)
        fwrite(data, 1, size, stream);
    fclose(stream);
    struct sheet_copy copy;
    read_memory(bytes, file_size, &copy);
    if (sheet_copy_exists(&copy))
        check(&copy);
    sheet_copy_finish(&copy);
    free(bytes);
    return 0;
}
