#pragma once

#include "gpu/block.h"
#include "gpu/texture.h"
#include "render/output.h"
#include "shaders/layout.h"
#include "shaders/sprite_layout.h"

/* A square part of the atlas, laid on the sheet. */
struct sprite {
    struct box source;
    struct vec2 centre_mm, right; /* the second is a unit vector */
    float side_mm;
    float opacity, revealed;
};

/* Draws them over a frame, all in one call. They are no part of the picture. */
struct sprites {
    struct gpu_texture atlas;
    struct sprite list[SPRITE_LIMIT];
    int count;
    struct gpu_block block;
    GLuint program;
};

/* Logs why it fails. Finish it either way. */
bool sprites_init(struct sprites *sprites, int atlas_side);
void sprites_finish(struct sprites *sprites);

void sprites_add(struct sprites *sprites, struct sprite sprite);

/* Empties the list. */
void sprites_draw(struct sprites *sprites, const struct output *output, struct vec2 sheet_mm);
