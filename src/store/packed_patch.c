#include "store/packed_patch.h"

#include "util/maths.h"

/* One channel of a patch, with a point for each block. */
struct square {
    int block, side;
    bool is_time, is_rounded;
    uint16_t points[COPY_PATCH_POINTS];
};

static void square_init(struct square *square, const struct plane *plane, int channel, enum fidelity fidelity)
{
    int block = fidelity > FIDELITY_ROUNDED ? 1 << (fidelity - FIDELITY_ROUNDED) : 1;
    bool is_time = channel == plane->time_channel;
    *square = (struct square){block, COPY_PATCH / block, is_time,
                              .is_rounded = fidelity != FIDELITY_EXACT && !is_time};
}

/* From the points to the left and above. */
static uint16_t guess(const struct square *square, int i)
{
    const uint16_t *points = square->points;
    if (i < square->side)
        return i ? points[i - 1] : 0;
    return i & (square->side - 1) ? (points[i - 1] + points[i - square->side]) / 2 : points[i - square->side];
}

/* Times wrap round and have no mean, so any that is set stands for the block. */
static uint16_t sum_up_block(const struct square *square, const uint16_t *corner, int stride)
{
    int sum = 0;
    for (int y = 0; y < square->block; y++) {
        for (int x = 0; x < square->block; x++)
            sum += square->is_time && sum ? 0 : corner[(y * COPY_PATCH + x) * stride];
    }
    return square->is_rounded ? (uint16_t)lrintf(sqrtf(sum) / square->block) : (uint16_t)sum;
}

/* The low bytes of how far each point is from its guess, then the high bytes. */
static void write_square(struct frame_writer *writer, struct square *square, const uint16_t *values,
                         int stride)
{
    uint8_t bytes[2 * COPY_PATCH_POINTS];
    int count = square->side * square->side;
    for (int y = 0, i = 0; y < COPY_PATCH; y += square->block) {
        for (int x = 0; x < COPY_PATCH; x += square->block, i++) {
            square->points[i] = sum_up_block(square, &values[(y * COPY_PATCH + x) * stride], stride);
            int miss = (int16_t)(square->points[i] - guess(square, i));
            int folded = miss < 0 ? -2 * miss - 1 : 2 * miss;
            bytes[i] = (uint8_t)folded;
            bytes[count + i] = (uint8_t)(folded >> 8);
        }
    }
    frame_writer_put(writer, bytes, 2 * (size_t)count);
}

static bool read_square(struct frame_reader *reader, struct square *square)
{
    uint8_t bytes[2 * COPY_PATCH_POINTS];
    int count = square->side * square->side;
    if (!frame_reader_take(reader, bytes, 2 * (size_t)count))
        return false;
    for (int i = 0; i < count; i++) {
        int folded = bytes[i] | bytes[count + i] << 8;
        square->points[i] = (uint16_t)(guess(square, i) + (folded % 2 ? -(folded + 1) / 2 : folded / 2));
    }
    return true;
}

static float between_blocks(const struct square *square, int x, int y)
{
    float across = clampf((x + 0.5F) / square->block - 0.5F, 0, square->side - 1);
    float down = clampf((y + 0.5F) / square->block - 0.5F, 0, square->side - 1);
    int left = clampi((int)across, 0, square->side - 2);
    int top = clampi((int)down, 0, square->side - 2);
    const uint16_t *above = &square->points[top * square->side + left];
    const uint16_t *below = above + square->side;
    return mixf(mixf(above[0], above[1], across - left), mixf(below[0], below[1], across - left), down - top);
}

static uint16_t value_at(const struct square *square, int x, int y)
{
    if (!square->is_rounded)
        return square->points[square->block == 1 ? y * COPY_PATCH + x
                                                 : y / square->block * square->side + x / square->block];
    float root = square->block == 1 ? square->points[y * COPY_PATCH + x] : between_blocks(square, x, y);
    return (uint16_t)clampf(root * root, 0, UINT16_MAX);
}

void packed_patch_write(struct frame_writer *writer, const struct plane *plane, int patch,
                        enum fidelity fidelity)
{
    for (int channel = 0; channel < plane->channels; channel++) {
        struct square square;
        square_init(&square, plane, channel, fidelity);
        write_square(writer, &square, plane_patch(plane, patch) + channel, plane->channels);
    }
}

bool packed_patch_read(struct frame_reader *reader, const struct plane *plane, enum fidelity fidelity,
                       uint16_t *values)
{
    for (int channel = 0; channel < plane->channels; channel++) {
        struct square square;
        square_init(&square, plane, channel, fidelity);
        if (!read_square(reader, &square))
            return false;
        for (int i = 0; i < COPY_PATCH_POINTS; i++)
            values[i * plane->channels + channel] = value_at(&square, i % COPY_PATCH, i / COPY_PATCH);
    }
    return true;
}
