#include "store/sheet_file.h"

#include <endian.h>
#include <limits.h>
#include <string.h>

#define MAGIC "moyun-sheet\n"

struct preamble {
    char magic[sizeof MAGIC - 1];
    uint32_t version;
};

struct entry_head {
    uint16_t fidelity, running_s;
};

/* An exact entry is a whole sheet. */
static void write_entry(struct frame_writer *writer, const struct sheet_copy *copy, enum fidelity fidelity,
                        uint16_t running_s)
{
    struct entry_head head = {htole16(fidelity), htole16(running_s)};
    frame_writer_put(writer, &head, sizeof head);
    for (const struct plane *plane = copy->planes; plane < copy->planes + LAYER_COUNT; plane++) {
        for (int patch = 0; patch < plane->patch_count; patch++) {
            uint8_t follows =
                fidelity == FIDELITY_EXACT ? !plane_patch_is_blank(plane, patch) : plane->unsaved[patch];
            frame_writer_put(writer, &follows, 1);
            if (follows)
                packed_patch_write(writer, plane, patch, fidelity);
        }
    }
    frame_writer_end(writer);
}

static bool read_patch(struct frame_reader *reader, struct sheet_copy *copy, enum layer layer, int patch,
                       enum fidelity fidelity)
{
    uint8_t follows;
    if (!frame_reader_take(reader, &follows, 1) || follows > 1)
        return false;
    if (!follows)
        return true;
    uint16_t values[COPY_PATCH_POINTS * COPY_CHANNEL_LIMIT];
    if (!packed_patch_read(reader, &copy->planes[layer], fidelity, values))
        return false;
    sheet_copy_put(copy, layer, patch, values);
    return true;
}

static bool read_entry(struct frame_reader *reader, struct sheet_copy *copy, uint16_t *running_s)
{
    struct entry_head head;
    if (!frame_reader_take(reader, &head, sizeof head) || le16toh(head.fidelity) > FIDELITY_EIGHTH)
        return false;
    *running_s = le16toh(head.running_s);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        for (int patch = 0; patch < copy->planes[layer].patch_count; patch++) {
            if (!read_patch(reader, copy, layer, patch, le16toh(head.fidelity)))
                return false;
        }
    }
    return frame_reader_end(reader);
}

bool sheet_file_write_whole(FILE *stream, const struct sheet_copy *copy, uint16_t running_s)
{
    const struct preamble preamble = {MAGIC, htole32(SHEET_FILE_VERSION)};
    if (fwrite(&preamble, sizeof preamble, 1, stream) != 1)
        return false;
    struct frame_writer writer;
    frame_writer_init(&writer, stream);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const uint16_t size[] = {htole16(copy->planes[layer].width), htole16(copy->planes[layer].height)};
        frame_writer_put(&writer, size, sizeof size);
    }
    frame_writer_end(&writer);
    write_entry(&writer, copy, FIDELITY_EXACT, running_s);
    return frame_writer_finish(&writer);
}

bool sheet_file_write_changes(FILE *stream, const struct sheet_copy *copy, enum fidelity fidelity,
                              uint16_t running_s)
{
    struct frame_writer writer;
    frame_writer_init(&writer, stream);
    write_entry(&writer, copy, fidelity, running_s);
    return frame_writer_finish(&writer);
}

/* The sizes have a frame to themselves, so that no memory is taken on the word of a damaged one. */
static bool read_sizes(struct frame_reader *reader, struct sheet_copy *copy)
{
    uint16_t sides[LAYER_COUNT][2];
    if (!frame_reader_take(reader, sides, sizeof sides) || !frame_reader_end(reader))
        return false;
    struct grid_size sizes[LAYER_COUNT];
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        struct grid_size size = sizes[layer] =
            (struct grid_size){le16toh(sides[layer][0]), le16toh(sides[layer][1])};
        bool is_missing = layer <= LAYER_STAIN && (!size.width || !size.height);
        if (is_missing || size.width > COPY_SIDE_LIMIT || size.height > COPY_SIDE_LIMIT)
            return false;
    }
    sheet_copy_init(copy, sizes);
    return true;
}

/* Every time is moved back, so that the clock may start from 0 and ages go on as they were. */
static void restart_clock(struct sheet_copy *copy, enum layer layer, uint16_t running_s)
{
    static const uint16_t untouched[COPY_CHANNEL_LIMIT];
    const struct plane *plane = &copy->planes[layer];
    uint16_t values[COPY_PATCH_POINTS * COPY_CHANNEL_LIMIT];
    for (int patch = 0; plane->time_channel != COPY_NO_CHANNEL && patch < plane->patch_count; patch++) {
        if (!plane->unsaved[patch])
            continue;
        memcpy(values, plane_patch(plane, patch), plane_patch_bytes(plane));
        for (int i = 0; i < COPY_PATCH_POINTS; i++) {
            uint16_t *point = &values[i * plane->channels];
            if (memcmp(point, untouched, plane->channels * sizeof *point) != 0)
                point[plane->time_channel] -= running_s;
        }
        sheet_copy_put(copy, layer, patch, values);
    }
}

struct progress {
    int entries;
    bool failed, is_cut_short;
};

/* Leaves no copy if it fails, since a faulty entry may be half applied. */
static struct progress read_entries(FILE *stream, struct sheet_copy *copy, int limit)
{
    struct frame_reader reader;
    frame_reader_init(&reader, stream);
    struct progress progress = {.failed = fseek(stream, sizeof(struct preamble), SEEK_SET) != 0 ||
                                          !read_sizes(&reader, copy)};
    uint16_t running_s = 0;
    while (!progress.failed && progress.entries < limit &&
           (!progress.entries || frame_reader_has_more(&reader))) {
        progress.failed = !read_entry(&reader, copy, &running_s);
        progress.entries += !progress.failed;
    }
    progress.is_cut_short = reader.is_cut_short;
    frame_reader_finish(&reader);
    if (progress.failed) {
        sheet_copy_finish(copy);
    } else {
        for (int layer = 0; layer < LAYER_COUNT; layer++)
            restart_clock(copy, layer, running_s);
        sheet_copy_note_saved(copy);
    }
    return progress;
}

enum sheet_reading sheet_file_read(FILE *stream, struct sheet_copy *copy)
{
    *copy = (struct sheet_copy){0};
    struct preamble preamble;
    if (fread(&preamble, sizeof preamble, 1, stream) != 1 || !preamble.version ||
        memcmp(preamble.magic, MAGIC, sizeof preamble.magic) != 0)
        return SHEET_DAMAGED;
    if (le32toh(preamble.version) > SHEET_FILE_VERSION)
        return SHEET_NEWER;
    struct progress progress = read_entries(stream, copy, INT_MAX);
    if (progress.failed && progress.entries > 0)
        read_entries(stream, copy, progress.entries);
    bool is_sound = sheet_copy_exists(copy) && !ferror(stream) && (!progress.failed || progress.is_cut_short);
    return is_sound ? SHEET_SOUND : SHEET_DAMAGED;
}
