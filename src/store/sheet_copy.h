#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All that is on a sheet, in ordinary memory, and in units that owe nothing to how the GPU packs it. */

#define COPY_UNIT 8192 /* the water of soaked paper, or the ink in that much water at full strength */
#define COPY_PATCH 32  /* points along a side */
#define COPY_PATCH_POINTS (COPY_PATCH * COPY_PATCH)
#define COPY_SIDE_LIMIT 16384

enum cell_channel {
    CELL_SOAKED, /* water in the sheet */
    CELL_STANDING,
    CELL_MOBILE_DENSE,
    CELL_MOBILE_LIGHT,
    CELL_FIXED_DENSE,
    CELL_FIXED_LIGHT,
    CELL_WET_AT_S,   /* the running time at which it was last wet, modulo 65536 */
    CELL_HEAD_START, /* of the water on the ink, where COPY_UNIT is the longest that counts */
    CELL_CHANNELS,
};

enum stain_channel { STAIN_DENSE, STAIN_LIGHT, STAIN_CHANNELS };

enum seal_channel { SEAL_PASTE, SEAL_PRESSED_AT_S, SEAL_CHANNELS };

/* A new one needs a row in sheet_copy.c, and its place on the GPU in sim/copier.c. */
enum layer { LAYER_CELLS, LAYER_STAIN, LAYER_SEALS, LAYER_FLOATING, LAYER_COUNT };

#define COPY_CHANNEL_LIMIT CELL_CHANNELS
#define COPY_NO_CHANNEL (-1)

/* A grid kept as square patches, in rows. So are the points of a patch; those beyond the grid are zero. */
struct plane {
    int width, height; /* 0 on a sheet that lacks this layer */
    int channels;
    int time_channel;       /* holds a running time in seconds, modulo 65536; or COPY_NO_CHANNEL */
    unsigned aged_channels; /* a bit for each amount whose age that gives */
    int across, patch_count;
    bool is_sparse;     /* mostly blank, and seldom changed: only patches that hold anything take memory */
    uint16_t *values;   /* of all patches, unless it is sparse */
    uint16_t **patches; /* NULL for a blank one of a sparse plane */
    bool *unsaved;      /* for each patch */
    int64_t sums[COPY_CHANNEL_LIMIT];
    int64_t filled; /* points with something in their first two channels: for cells, the wet ones */
};

struct grid_size {
    int width, height;
};

struct sheet_copy {
    struct plane planes[LAYER_COUNT];
    bool is_unsaved;
    bool is_on_file; /* but for its unsaved patches */
};

void sheet_copy_init(struct sheet_copy *copy, const struct grid_size sizes[LAYER_COUNT]);

/* It leaves a zeroed one, which does not exist and counts as blank. */
void sheet_copy_finish(struct sheet_copy *copy);

static inline bool sheet_copy_exists(const struct sheet_copy *copy)
{
    return copy->planes[LAYER_CELLS].values;
}

bool sheet_copy_has_sizes(const struct sheet_copy *copy, const struct grid_size sizes[LAYER_COUNT]);
bool sheet_copy_is_blank(const struct sheet_copy *copy);

/* The patch becomes unsaved if that changes it. */
void sheet_copy_put(struct sheet_copy *copy, enum layer layer, int patch, const uint16_t *values);
void sheet_copy_note_saved(struct sheet_copy *copy);

/* Lays `from` on a blank copy, whole and centred, and as large as its shape allows. */
void sheet_copy_resample(struct sheet_copy *copy, const struct sheet_copy *from);

/* Means over the sheet, where 1 is soaked paper or ink at full strength. */
struct sheet_totals {
    double wet_share, water, dense_ink, light_ink;
};

struct sheet_totals sheet_copy_totals(const struct sheet_copy *copy);

static inline size_t plane_patch_bytes(const struct plane *plane)
{
    return sizeof *plane->values * COPY_PATCH_POINTS * plane->channels;
}

const uint16_t *plane_patch(const struct plane *plane, int patch);
const uint16_t *plane_point(const struct plane *plane, int x, int y);
bool plane_patch_is_blank(const struct plane *plane, int patch);
bool plane_patch_is_filled(const struct plane *plane, int patch);
