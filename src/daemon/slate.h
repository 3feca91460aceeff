#pragma once

#include "render/output.h"

struct pigment {
    uint8_t red, green, blue;
};

/* A picture in the screen's own shape and direction, drawn by the CPU. It needs no sheet and outlives GPUs.
 */
struct slate {
    int width_px, height_px;
    uint8_t *rgba;
};

void slate_init(struct slate *slate, const struct output *output);
void slate_finish(struct slate *slate);

void slate_fill(struct slate *slate, struct pigment pigment);

/* Places run from 0 to 1 across and down. Lengths are shares of the shorter side, so that circles are round.
 */
void slate_line(struct slate *slate, struct vec2 from, struct vec2 to, float width, struct pigment pigment);
struct vec2 slate_step(const struct slate *slate, struct vec2 from, float angle, float length);

void slate_present(const struct slate *slate, const struct output *output);
