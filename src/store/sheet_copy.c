#include "store/sheet_copy.h"

#include <stdlib.h>
#include <string.h>

#include "util/alloc.h"
#include "util/maths.h"
#include "util/vec2.h"

static const struct plane layers[LAYER_COUNT] = {
    [LAYER_CELLS] = {.channels = CELL_CHANNELS,
                     .time_channel = CELL_WET_AT_S,
                     .aged_channels = 1 << CELL_FIXED_DENSE | 1 << CELL_FIXED_LIGHT},
    [LAYER_STAIN] = {.channels = STAIN_CHANNELS, .time_channel = COPY_NO_CHANNEL},
    [LAYER_FLOATING] = {.channels = STAIN_CHANNELS, .time_channel = COPY_NO_CHANNEL},
    [LAYER_SEALS] = {.channels = SEAL_CHANNELS,
                     .time_channel = SEAL_PRESSED_AT_S,
                     .aged_channels = 1 << SEAL_PASTE,
                     .is_sparse = true},
};

static const uint16_t blank[COPY_PATCH_POINTS * COPY_CHANNEL_LIMIT];

static void plane_init(struct plane *plane, enum layer layer, struct grid_size size)
{
    *plane = layers[layer];
    plane->width = size.width;
    plane->height = size.height;
    plane->across = divide_up(plane->width, COPY_PATCH);
    plane->patch_count = plane->across * divide_up(plane->height, COPY_PATCH);
    plane->unsaved = alloc_zeroed(plane->patch_count, sizeof *plane->unsaved);
    plane->patches = alloc_zeroed(plane->patch_count, sizeof *plane->patches);
    if (plane->is_sparse)
        return;
    plane->values = alloc_zeroed(plane->patch_count, plane_patch_bytes(plane));
    for (int patch = 0; patch < plane->patch_count; patch++)
        plane->patches[patch] = &plane->values[(size_t)patch * COPY_PATCH_POINTS * plane->channels];
}

static void plane_finish(struct plane *plane)
{
    for (int patch = 0; plane->is_sparse && patch < plane->patch_count; patch++)
        free(plane->patches[patch]);
    free(plane->patches);
    free(plane->values);
    free(plane->unsaved);
}

void sheet_copy_init(struct sheet_copy *copy, const struct grid_size sizes[LAYER_COUNT])
{
    *copy = (struct sheet_copy){0};
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        plane_init(&copy->planes[layer], layer, sizes[layer]);
}

void sheet_copy_finish(struct sheet_copy *copy)
{
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        plane_finish(&copy->planes[layer]);
    *copy = (struct sheet_copy){0};
}

bool sheet_copy_has_sizes(const struct sheet_copy *copy, const struct grid_size sizes[LAYER_COUNT])
{
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const struct plane *plane = &copy->planes[layer];
        if (plane->width != sizes[layer].width || plane->height != sizes[layer].height)
            return false;
    }
    return true;
}

const uint16_t *plane_patch(const struct plane *plane, int patch)
{
    return plane->patches[patch] ? plane->patches[patch] : blank;
}

const uint16_t *plane_point(const struct plane *plane, int x, int y)
{
    const uint16_t *patch = plane_patch(plane, y / COPY_PATCH * plane->across + x / COPY_PATCH);
    return &patch[(y % COPY_PATCH * COPY_PATCH + x % COPY_PATCH) * plane->channels];
}

bool plane_patch_is_blank(const struct plane *plane, int patch)
{
    return memcmp(plane_patch(plane, patch), blank, plane_patch_bytes(plane)) == 0;
}

static int count_filled(const struct plane *plane, int patch)
{
    const uint16_t *point = plane_patch(plane, patch);
    int count = 0;
    for (int i = 0; i < COPY_PATCH_POINTS; i++, point += plane->channels)
        count += (point[0] | point[plane->channels > 1]) != 0;
    return count;
}

bool plane_patch_is_filled(const struct plane *plane, int patch)
{
    return count_filled(plane, patch) > 0;
}

static void tally(struct plane *plane, int patch, int sign)
{
    const uint16_t *values = plane_patch(plane, patch);
    for (int channel = 0; channel < plane->channels; channel++) {
        int sum = 0;
        for (int i = 0; i < COPY_PATCH_POINTS; i++)
            sum += values[i * plane->channels + channel];
        plane->sums[channel] += sign * sum;
    }
    plane->filled += sign * count_filled(plane, patch);
}

static void store_patch(struct plane *plane, int patch, const uint16_t *values)
{
    uint16_t **own = &plane->patches[patch];
    if (!*own)
        *own = alloc_zeroed(1, plane_patch_bytes(plane));
    memcpy(*own, values, plane_patch_bytes(plane));
    if (plane->is_sparse && plane_patch_is_blank(plane, patch)) {
        free(*own);
        *own = NULL;
    }
}

void sheet_copy_put(struct sheet_copy *copy, enum layer layer, int patch, const uint16_t *values)
{
    struct plane *plane = &copy->planes[layer];
    if (memcmp(plane_patch(plane, patch), values, plane_patch_bytes(plane)) == 0)
        return;
    tally(plane, patch, -1);
    store_patch(plane, patch, values);
    tally(plane, patch, 1);
    plane->unsaved[patch] = copy->is_unsaved = true;
}

void sheet_copy_note_saved(struct sheet_copy *copy)
{
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        memset(copy->planes[layer].unsaved, 0, copy->planes[layer].patch_count * sizeof(bool));
    copy->is_unsaved = false;
}

static double mean(const struct plane *plane, int channel)
{
    return (double)plane->sums[channel] / COPY_UNIT / plane->width / plane->height;
}

struct sheet_totals sheet_copy_totals(const struct sheet_copy *copy)
{
    if (!sheet_copy_exists(copy))
        return (struct sheet_totals){0};
    const struct plane *cells = &copy->planes[LAYER_CELLS];
    const struct plane *stain = &copy->planes[LAYER_STAIN];
    return (struct sheet_totals){
        .wet_share = (double)cells->filled / cells->width / cells->height,
        .water = mean(cells, CELL_SOAKED) + mean(cells, CELL_STANDING),
        .dense_ink =
            mean(cells, CELL_MOBILE_DENSE) + mean(cells, CELL_FIXED_DENSE) + mean(stain, STAIN_DENSE),
        .light_ink =
            mean(cells, CELL_MOBILE_LIGHT) + mean(cells, CELL_FIXED_LIGHT) + mean(stain, STAIN_LIGHT),
    };
}

bool sheet_copy_is_blank(const struct sheet_copy *copy)
{
    for (const struct plane *plane = copy->planes; plane < copy->planes + LAYER_COUNT; plane++) {
        for (int channel = 0; channel < plane->channels; channel++) {
            if (plane->sums[channel])
                return false;
        }
    }
    return true;
}

/* The points of one grid that a point of another draws on: a tent as wide as the coarser of the two. */
struct tent {
    float centre, radius;
    int first, last;
};

/* The old grid covers `share` of the new one. Beyond it the tent is empty. */
static struct tent tent_at(int at, int size, int from_size, float share)
{
    float scale = from_size / (size * share);
    struct tent tent = {.centre = (at + 0.5F - size * (1 - share) / 2) * scale - 0.5F,
                        .radius = fmaxf(scale, 1)};
    tent.first = clampi((int)floorf(tent.centre - tent.radius) + 1, 0, from_size - 1);
    tent.last = clampi((int)ceilf(tent.centre + tent.radius) - 1, 0, from_size - 1);
    if (at >= size || tent.centre < -0.5F || tent.centre > from_size - 0.5F)
        tent.last = tent.first - 1;
    return tent;
}

static float tent_weight(struct tent tent, int at)
{
    return tent.radius - fabsf(at - tent.centre);
}

static int aged_amount(const struct plane *plane, const uint16_t *point)
{
    int amount = 0;
    for (int channel = 0; channel < plane->channels; channel++)
        amount += plane->aged_channels >> channel & 1 ? point[channel] : 0;
    return amount;
}

/* Times wrap round and have no mean, so the one that goes with the most ink is taken. */
static void resample_point(uint16_t *point, const struct plane *from, struct tent across, struct tent down)
{
    float sums[COPY_CHANNEL_LIMIT] = {0};
    float weights = 0;
    float most_ink = -1;
    const uint16_t *inkiest = NULL;
    for (int y = down.first; y <= down.last; y++) {
        for (int x = across.first; x <= across.last; x++) {
            const uint16_t *source = plane_point(from, x, y);
            float weight = tent_weight(across, x) * tent_weight(down, y);
            weights += weight;
            for (int channel = 0; channel < from->channels; channel++)
                sums[channel] += weight * source[channel];
            float ink = weight * aged_amount(from, source);
            inkiest = ink > most_ink ? source : inkiest;
            most_ink = fmaxf(most_ink, ink);
        }
    }
    for (int channel = 0; inkiest && channel < from->channels; channel++) {
        point[channel] = channel == from->time_channel
                             ? inkiest[channel]
                             : (uint16_t)clampf(sums[channel] / weights + 0.5F, 0, UINT16_MAX);
    }
}

static void resample_patch(struct sheet_copy *copy, enum layer layer, int patch, const struct plane *from,
                           struct vec2 share)
{
    const struct plane *plane = &copy->planes[layer];
    struct tent across[COPY_PATCH];
    struct tent down[COPY_PATCH];
    for (int i = 0; i < COPY_PATCH; i++) {
        across[i] = tent_at(patch % plane->across * COPY_PATCH + i, plane->width, from->width, share.x);
        down[i] = tent_at(patch / plane->across * COPY_PATCH + i, plane->height, from->height, share.y);
    }
    uint16_t values[COPY_PATCH_POINTS * COPY_CHANNEL_LIMIT] = {0};
    for (int i = 0; i < COPY_PATCH_POINTS; i++)
        resample_point(&values[i * plane->channels], from, across[i % COPY_PATCH], down[i / COPY_PATCH]);
    sheet_copy_put(copy, layer, patch, values);
}

/* Shapes that differ only by rounding, as 1366x768 and 1920x1080 do, leave no margin. */
static struct vec2 share_covered(const struct plane *plane, const struct plane *from)
{
    float stretch = ((float)plane->width / plane->height) / ((float)from->width / from->height);
    if (fabsf(stretch - 1) < 0.01F)
        return (struct vec2){1, 1};
    return (struct vec2){fminf(1, 1 / stretch), fminf(1, stretch)};
}

void sheet_copy_resample(struct sheet_copy *copy, const struct sheet_copy *from)
{
    struct vec2 share = share_covered(&copy->planes[LAYER_STAIN], &from->planes[LAYER_STAIN]);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        for (int patch = 0; from->planes[layer].patch_count && patch < copy->planes[layer].patch_count;
             patch++)
            resample_patch(copy, layer, patch, &from->planes[layer], share);
    }
}
