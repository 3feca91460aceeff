#pragma once

#include "sim/sheet.h"

/* What the sheet looks like. It is kept between frames, and shaded again only where the sheet changed. */
struct picture {
    struct gpu_texture texture;
    enum view_kind view;
    struct gpu_texture stepped_tiles; /* for that debug view */
    uint8_t *stepped_flags;
    struct gpu_block params;
    struct tile_set sealed;
    struct tile_program program, seal_program;
};

/* Logs why it fails. Finish it either way. */
bool picture_init(struct picture *picture, const struct model *model, const struct settings *settings);
void picture_finish(struct picture *picture);

/* Shades all again in the look of the settings, whose view must be the picture's own. */
void picture_retune(struct picture *picture, struct sheet *sheet, const struct settings *settings);

/* Fresh dabs are always shaded. */
void picture_update(struct picture *picture, struct sheet *sheet, bool with_bleeding);
