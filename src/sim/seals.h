#pragma once

#include "gpu/block.h"
#include "gpu/texture.h"
#include "gpu/tile_set.h"
#include "shaders/seal_layout.h"
#include "sim/touch.h"
#include "util/random.h"

/* How much of each point of the stone meets the paper, as it is seen in the impression. */
struct seal_face {
    uint8_t relief[SEAL_FACE_SIZE][SEAL_FACE_SIZE];
};

struct impression {
    struct vec2 centre_mm;
    float side_mm, turn_deg;
    struct random random;
};

/* The cinnabar on a sheet. It is oily, and water leaves it alone. */
struct seals {
    struct seal_face face;
    struct gpu_texture texture, face_texture;
    struct tile_set inked;   /* all that may hold any */
    struct tile_set pressed; /* by the last impression */
    struct gpu_block params;
    struct tile_program program;
};

/* Logs why it fails. Finish it either way. */
bool seals_init(struct seals *seals, const struct model *model);
void seals_finish(struct seals *seals);

void seals_carve(struct seals *seals, const struct seal_face *face);
void seals_press(struct seals *seals, struct impression impression, const struct touch *touch,
                 const struct gpu_texture *paper);
void seals_clear(struct seals *seals);
