#pragma once

#include "sim/plots.h"
#include "sim/sheet.h"

/* Makes old ink pale and lift, so that a sheet renews itself. */
struct fading {
    struct plots plots;
    float life_s; /* of ink on an empty sheet; 0 keeps it for ever */
    float drying_s;
    int64_t hurried; /* ink from before this tick goes at once; 0 for none */
    int64_t oldest;  /* the tick in which the oldest ink may have been laid; INT64_MAX on a clean sheet */
    int64_t grace_ticks;
    int64_t ticked;
    float sweep;                          /* the rows of plots that it has passed */
    struct tile_set cells, pixels, seals; /* to visit now */
    struct tile_set unsaved;              /* pixels that have paled since the copier heard of them */
    uint8_t (*note_texels)[4];
    struct gpu_texture notes; /* for each plot: whether it is sheltered, and whether it is ripe */
    struct gpu_block params;
    struct tile_program cell_program, stain_program, seal_program;
};

/* Logs why it fails. Finish it either way. */
bool fading_init(struct fading *fading, const struct model *model);
void fading_finish(struct fading *fading);

void fading_retune(struct fading *fading, const struct settings *settings);
void fading_clear(struct fading *fading);

/* The sheet holds ink whose coming it has not seen. */
void fading_adopt(struct fading *fading);

/* After the sheet's tick of that number. Any may be skipped, and then ink lasts that much longer. */
void fading_tick(struct fading *fading, struct sheet *sheet, int64_t number);

bool fading_sees_no_ink(const struct fading *fading, const struct sheet *sheet);

/* Whether that tick may find anything to do. */
bool fading_is_due(const struct fading *fading, const struct sheet *sheet, int64_t number);

/* By itself it has the sheet copied only where ink has gone for good, which spares the disk. */
void fading_report_all(struct fading *fading, struct sheet *sheet);
