#pragma once

#include "sim/model.h"
#include "util/box.h"

#define PLOT_PX (PATCH * TILE)

/* What the CPU can tell of one square of the picture, without asking the GPU. Times are ticks. */
struct plot {
    float visits_left; /* until it is certainly clean; 0 if it is */
    int64_t oldest;    /* no ink in it is older */
    int64_t changed;   /* or younger */
    int64_t dabbed;    /* when a brush last came */
    int64_t sheltered_until;
    float darkness; /* an estimate from the dabs: 0 is clean, and 1 covered in black */
};

/* They are laid out as the patches of a set of the picture's tiles. */
struct plots {
    struct plot *at;
    int across, down;
    struct vec2 pitch_mm;
    float count_on_sheet; /* those at two edges are partial */
};

void plots_init(struct plots *plots, const struct model *model);
void plots_finish(struct plots *plots);
void plots_clear(struct plots *plots);

void plots_note_dab(struct plots *plots, const struct dab *dab, int64_t tick);
void plots_shelter(struct plots *plots, struct vec2 hand_mm, int64_t tick);

/* Whether any of it lies under shelter, which thins out across the neighbours. */
bool plots_feel_shelter(const struct plots *plots, int x, int y, int64_t tick);

/* How full the sheet is: its mean darkness. */
float plots_darkness(const struct plots *plots);
