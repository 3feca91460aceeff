#include "sim/model.h"

/* Beyond this the paper's resistance is too small to damp the water, and it sloshes. */
static const float fastest_diffusion_cells2 = 0.65F;
static const int most_steps_per_tick = 64;

int model_lattice_width(const struct settings *settings, int picture_width, int pixels_per_cell)
{
    const float finest_cell_mm = 0.5F;
    if (settings->sim.lattice_width)
        return settings->sim.lattice_width;
    return clampi(picture_width / pixels_per_cell, 16, (int)(settings->paper.width_mm / finest_cell_mm));
}

/* A front that is known to be slow needs only a thin margin of tiles. */
static int choose_advance(float cell_mm)
{
    const float fastest_front_mm_s = 5.5F;
    float ticks = cell_mm * TICKS_PER_S / fastest_front_mm_s;
    return ticks >= 4 ? 4 : ticks >= 2 ? 2 : 1;
}

static float share_per_tick(float time_constant_s)
{
    return -expm1f(-1 / (time_constant_s * TICKS_PER_S));
}

static struct step_params choose_rates(const struct model *model, const struct settings *settings)
{
    const float capillary_rise_mm = 25;
    const float running_mm_s = 30;
    const float push_mm_s = 12;
    const float levelling_mm2_s = 1.6F;
    const struct paper_traits *paper = model->paper;
    float cell_mm = model->cell_mm.x;
    float cells_per_step = 1 / (cell_mm * TICKS_PER_S * model->steps_per_tick); /* for each mm/s */
    struct vec2 slope = {sinf(radians(settings->paper.tilt_x_deg)),
                         sinf(radians(settings->paper.tilt_y_deg))};
    float evaporation = WATER_QUANTA / (settings->paper.drying_s * TICKS_PER_S);
    return (struct step_params){
        .force = vec2_scale(slope, cell_mm / (3 * capillary_rise_mm)),
        .drift = vec2_scale(slope, running_mm_s * cells_per_step),
        .mobility = {paper->mobility.dense, paper->mobility.light},
        .settling = {share_per_tick(paper->settling_s.dense), share_per_tick(paper->settling_s.light)},
        .omega = 1 / settings->sim.tau,
        .push_speed = push_mm_s * cells_per_step / PUSH_QUANTA,
        .push_kept = 1 - share_per_tick(0.9F),
        .levelling = fminf(levelling_mm2_s * cells_per_step / cell_mm, 0.09F),
        .mixing = fminf(paper->mixing_mm2_s * cells_per_step / cell_mm, 0.03F),
        .seep = share_per_tick(paper->seep_s),
        .evaporation = evaporation,
        .rim_evaporation = evaporation * paper->rim_mm / cell_mm,
    };
}

void model_init(struct model *model, const struct settings *settings, int picture_width, int picture_height)
{
    float shape = (float)picture_height / picture_width;
    struct vec2 sheet_mm = {settings->paper.width_mm, settings->paper.width_mm * shape};
    int width = model_lattice_width(settings, picture_width, 2);
    int height = (int)fmaxf(roundf(width * shape), 2);
    const struct paper_traits *paper = paper_traits_of(settings->paper.kind);
    *model = (struct model){
        .paper = paper,
        .seed = settings->paper.seed,
        .sheet_mm = sheet_mm,
        .picture_width = picture_width,
        .picture_height = picture_height,
        .width = width,
        .height = height,
        .cell_mm = {sheet_mm.x / width, sheet_mm.y / height},
        .pixel_mm = {sheet_mm.x / picture_width, sheet_mm.y / picture_height},
        .edges_x = settings->paper.edges_x,
        .edges_y = settings->paper.edges_y,
        .pin = paper->pin * 3 / (2 + settings->paper.bleed),
    };
    float cells2_per_tick =
        paper->diffusion_mm2_s * settings->paper.bleed / (TICKS_PER_S * model->cell_mm.x * model->cell_mm.x);
    model->steps_per_tick =
        (int)clampf(ceilf(cells2_per_tick / fastest_diffusion_cells2), 1, most_steps_per_tick);
    model->diffusion_cells2 = fminf(cells2_per_tick / model->steps_per_tick, fastest_diffusion_cells2);
    model->ticks_per_advance = choose_advance(model->cell_mm.x);
    model->step = choose_rates(model, settings);
}

uint16_t model_pore(const struct model *model, float spreading, float pinning)
{
    /* D = (1 - kappa) / (6 kappa), and what passes is 1 - kappa. */
    float odds = 6 * model->diffusion_cells2 * spreading;
    int pass = (int)lroundf(PASS_QUANTA * odds / (1 + odds));
    int pin = clampi((int)lroundf(PIN_QUANTA * model->pin * pinning), 2, PIN_LIMIT);
    return (uint16_t)(pass | pin << PIN_SHIFT);
}
