#pragma once

#include "sim/seals.h"
#include "wells/layout.h"

#define FACE_RING WELL_NONE /* which marks a choice */
#define FACE_SIDE_LIMIT 256

/* As shaders/sprite_layout.h has it. */
struct face_texel {
    uint8_t grey, cinnabar, turn, cover;
};

/* Paints a well as its visitor sees it, on a square of that side. */
void face_paint(struct face_texel *texels, int side, enum well face, const struct seal_face *seal);

/* A QR code on a slip of paper. Returns its side, or 0 if the text is too long. */
int face_paint_code(struct face_texel *texels, const char *text);
