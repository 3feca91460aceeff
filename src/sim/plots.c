#include "sim/plots.h"

#include <stdlib.h>
#include <string.h>

#include "util/alloc.h"

static const float shelter_mm = 18;
enum { SHELTER_TICKS = TICKS_PER_S };

void plots_init(struct plots *plots, const struct model *model)
{
    *plots = (struct plots){
        .across = divide_up(model->picture_width, PLOT_PX),
        .down = divide_up(model->picture_height, PLOT_PX),
        .pitch_mm = vec2_scale(model->pixel_mm, PLOT_PX),
        .count_on_sheet = (float)model->picture_width * model->picture_height / (PLOT_PX * PLOT_PX),
    };
    plots->at = alloc_zeroed((size_t)plots->across * plots->down, sizeof *plots->at);
}

void plots_finish(struct plots *plots)
{
    free(plots->at);
    *plots = (struct plots){0};
}

void plots_clear(struct plots *plots)
{
    memset(plots->at, 0, sizeof *plots->at * plots->across * plots->down);
}

/* The paper that it newly covers, counted by how dark it makes it. */
static float darkened_mm2(const struct dab *dab)
{
    const struct tip *from = &dab->from;
    const struct tip *to = &dab->to;
    float bled_mm = 1.5F * to->water;
    float swept_mm2 = 2 * (to->radius_mm + bled_mm) * vec2_distance(from->centre_mm, to->centre_mm) +
                      PI * fmaxf(to->radius_mm * to->radius_mm - from->radius_mm * from->radius_mm, 0);
    float depth = to->dense * DENSE_ABSORBANCE + to->light * LIGHT_ABSORBANCE;
    return swept_mm2 * (1 - to->dryness) * (1 - expf(-depth / 2));
}

void plots_note_dab(struct plots *plots, const struct dab *dab, int64_t tick)
{
    struct box near = box_near(dab->to.centre_mm, dab->to.radius_mm + 1, plots->pitch_mm);
    float near_mm2 =
        (near.right - near.left) * plots->pitch_mm.x * (near.bottom - near.top) * plots->pitch_mm.y;
    float share = clampf(darkened_mm2(dab) / near_mm2, 0, 1);
    near = box_clip(near, plots->across, plots->down);
    for (int y = near.top; y < near.bottom; y++) {
        for (int x = near.left; x < near.right; x++) {
            struct plot *plot = &plots->at[y * plots->across + x];
            plot->darkness = mixf(plot->darkness, 1, share);
            plot->dabbed = tick;
        }
    }
}

void plots_shelter(struct plots *plots, struct vec2 hand_mm, int64_t tick)
{
    float reach_mm = shelter_mm + plots->pitch_mm.x;
    struct box near = box_clip(box_near(hand_mm, reach_mm, plots->pitch_mm), plots->across, plots->down);
    for (int y = near.top; y < near.bottom; y++) {
        for (int x = near.left; x < near.right; x++) {
            struct vec2 centre_mm = {(x + 0.5F) * plots->pitch_mm.x, (y + 0.5F) * plots->pitch_mm.y};
            if (vec2_distance(centre_mm, hand_mm) < reach_mm)
                plots->at[y * plots->across + x].sheltered_until = tick + SHELTER_TICKS;
        }
    }
}

bool plots_feel_shelter(const struct plots *plots, int x, int y, int64_t tick)
{
    struct box near = box_clip((struct box){x - 1, y - 1, x + 2, y + 2}, plots->across, plots->down);
    for (int row = near.top; row < near.bottom; row++) {
        for (int column = near.left; column < near.right; column++) {
            if (plots->at[row * plots->across + column].sheltered_until > tick)
                return true;
        }
    }
    return false;
}

float plots_darkness(const struct plots *plots)
{
    float sum = 0;
    for (int i = 0; i < plots->across * plots->down; i++)
        sum += plots->at[i].darkness;
    return sum / plots->count_on_sheet;
}
