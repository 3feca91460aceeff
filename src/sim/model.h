#pragma once

#include "shaders/layout.h"
#include "sim/paper_kind.h"

/* Slow work is done, and the picture's bleeding redrawn, once a tick. */
#define TICKS_PER_S 30

/* The settings, turned from millimetres and seconds into cells and steps. */
struct model {
    const struct paper_traits *paper;
    uint32_t seed;
    struct vec2 sheet_mm;
    int picture_width, picture_height;
    int width, height; /* of the lattice */
    struct vec2 cell_mm, pixel_mm;
    enum edge_kind edges_x, edges_y;
    int steps_per_tick;
    int ticks_per_advance;  /* of the front by a cell, at most */
    float diffusion_cells2; /* a step, in average paper */
    float pin;
    struct step_params step;
};

/* The setting or, where that is auto, about so many pixels to a cell. */
int model_lattice_width(const struct settings *settings, int picture_width, int pixels_per_cell);

void model_init(struct model *model, const struct settings *settings, int picture_width, int picture_height);

/* The pore of a cell that spreads water and pins the front so many times as much as the average. */
uint16_t model_pore(const struct model *model, float spreading, float pinning);

/* The time that ink is stamped with, from which its age is told. It comes round again after 18 hours. */
static inline int model_running_s(int64_t tick)
{
    return (int)(tick / TICKS_PER_S & (RUNNING_PERIOD_S - 1));
}
