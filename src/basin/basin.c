#include "basin/basin.h"

#include <stdlib.h>

#include "basin/drops.h"
#include "basin/film.h"
#include "basin/fingers.h"
#include "basin/gold.h"
#include "basin/meter.h"
#include "basin/print.h"
#include "basin/water.h"
#include "util/alloc.h"

/* A reading is always taken up so many steps late, which keeps the basin deterministic. The GPU is long done
 * by then. */
enum { METER_EVERY_STEPS = 8, METER_LAG_STEPS = 5 };

static const float drag_per_s = 0.45F;
static const float resting_mm_s = 0.25F;

struct basin {
    struct water water;
    struct film film;
    struct gold gold;
    struct meter meter;
    struct printer printer;
    struct fingers fingers;
    struct drops drops;
    struct gpu_texture kept;
    GLuint keep_program, return_program;
    const struct gpu_texture *wind;

    struct vec2 cell_mm;
    float clearing_s, swirl;
    int64_t number;     /* of the last step, or 0 before the first */
    int64_t flow_steps; /* in which the water moved */
    int64_t stirred_at; /* the last of those in which anything drove it */
    struct reading reading;
    int cycles;
    bool is_flowing;
    float unsettled_s;                  /* since the film last began to settle */
    float unsettled_mm;                 /* how far the fastest water has gone in that time */
    double most_ink;                    /* that can be left anywhere */
    double unshaded, unkept, unmetered; /* how much has changed, where 1 is anything but clearing */
};

static struct water_spec choose_water(const struct model *model, const struct settings *settings,
                                      float step_s)
{
    const float viscosity_mm2_s = 22;
    const float fastest_mm_s = 260;
    const float most_cells = 192;
    int longest_px =
        model->picture_width > model->picture_height ? model->picture_width : model->picture_height;
    float cells_per_px = fminf(most_cells / longest_px, 0.25F);
    int width = clampi((int)lroundf(cells_per_px * model->picture_width), 4, SOLVER_SIDE_LIMIT);
    float cell_mm = model->sheet_mm.x / width;
    return (struct water_spec){
        .width = width,
        .height = clampi((int)lroundf(cells_per_px * model->picture_height), 4, SOLVER_SIDE_LIMIT),
        .step_s = step_s,
        .viscosity = settings->basin.viscosity * viscosity_mm2_s / (cell_mm * cell_mm),
        .drag = drag_per_s,
        .fastest = fastest_mm_s / cell_mm,
        .swirls = settings->basin.swirl > 0,
    };
}

static struct film_params choose_look(const struct model *model, const struct settings *settings,
                                      float step_s)
{
    static const struct vec2 dense_covers[] = {
        [INK_NEUTRAL] = {0.92F, 0.905F}, [INK_PINE_SOOT] = {0.88F, 0.94F}, [INK_BLUE_BLACK] = {0.95F, 0.84F}};
    _Static_assert(VIEW_VELOCITY == DEBUG_VELOCITY && VIEW_TILES == DEBUG_TILES,
                   "shaders number the views alike");
    return (struct film_params){.picture = {model->picture_width, model->picture_height},
                                .dense_cover = dense_covers[settings->ink.colour],
                                .pixel_mm = model->pixel_mm.x,
                                .step_s = step_s,
                                .view = settings->debug.view};
}

static bool init_parts(struct basin *basin, const struct model *model, const struct settings *settings,
                       float step_s)
{
    struct water_spec spec = choose_water(model, settings, step_s);
    struct film_params look = choose_look(model, settings, step_s);
    basin->cell_mm = (struct vec2){model->sheet_mm.x / spec.width, model->sheet_mm.y / spec.height};
    gpu_texture_init(&basin->kept, GL_R32UI, model->picture_width, model->picture_height);
    gpu_texture_zero(&basin->kept);
    basin->keep_program = gpu_program_compute(&shader_basin_keep_comp, "");
    basin->return_program = gpu_program_compute(&shader_basin_keep_comp, "#define WITH_RETURN\n");
    return basin->keep_program && basin->return_program && water_init(&basin->water, &spec) &&
           film_init(&basin->film, &basin->water.solver.velocity, &look) && meter_init(&basin->meter) &&
           gold_init(&basin->gold, &look, look.view ? 0 : settings->basin.gold,
                     random_seeded(model->seed, 1)) &&
           printer_init(&basin->printer);
}

struct basin *basin_create(const struct model *model, const struct settings *settings, int steps_per_s)
{
    struct basin *basin = alloc_zeroed(1, sizeof *basin);
    basin->drops.random = random_seeded(model->seed, 0);
    basin->clearing_s = settings->basin.clearing_s;
    basin->swirl = settings->basin.swirl;
    basin->cycles = 1;
    basin->unshaded = 1;
    if (gpu_texture_fits("the picture", model->picture_width, model->picture_height) &&
        init_parts(basin, model, settings, 1.0F / steps_per_s))
        return basin;
    basin_destroy(basin);
    return NULL;
}

void basin_destroy(struct basin *basin)
{
    if (!basin)
        return;
    water_finish(&basin->water);
    film_finish(&basin->film);
    gold_finish(&basin->gold);
    meter_finish(&basin->meter);
    printer_finish(&basin->printer);
    gpu_texture_finish(&basin->kept);
    glDeleteProgram(basin->keep_program);
    glDeleteProgram(basin->return_program);
    free(basin);
}

static void wake(struct basin *basin)
{
    basin->is_flowing = true;
    basin->stirred_at = basin->flow_steps;
}

void basin_contact(struct basin *basin, const struct contact *contact)
{
    fingers_contact(&basin->fingers, contact);
    wake(basin);
}

void basin_set_wind(struct basin *basin, const struct gpu_texture *wind)
{
    basin->wind = wind;
    if (wind)
        wake(basin);
}

static bool must_settle(const struct basin *basin)
{
    const float latest_s = 2;
    const struct film_params *film = &basin->film.params;
    /* A drop does not go with the water until it has settled. */
    float furthest_mm = !drops_wait_to_settle(film) ? 25 : film->drop_count < DROP_LIMIT / 2 ? 3 : 0;
    return basin->unsettled_s > latest_s || basin->unsettled_mm >= furthest_mm;
}

static void settle_a_band(struct basin *basin)
{
    const float settling_s = 0.19F;
    if (!basin->film.is_settling && must_settle(basin)) {
        film_begin_settling(&basin->film);
        basin->unsettled_s = basin->unsettled_mm = 0;
    }
    film_settle_further(&basin->film, basin->water.params.step_s / settling_s);
}

/* No water is ever quite still, and it is this that makes rings wander like the grain of wood. */
static void drop_taps(struct basin *basin)
{
    const float tremor_mm = 130;
    const float tremor_mm_s = 0.22F;
    struct film_params *film = &basin->film.params;
    struct contact tap;
    while (film->drop_count < DROP_LIMIT && fingers_take_tap(&basin->fingers, &tap)) {
        drops_add(&basin->drops, &tap, film);
        water_tremble(&basin->water, &basin->drops.random, tremor_mm / basin->cell_mm.x,
                      tremor_mm_s / basin->cell_mm.x);
    }
    drops_spread(&basin->drops, film);
    for (int i = 0; i < film->drop_count; i++) {
        if (film->drops[i].ink.x + film->drops[i].ink.y > 0)
            basin->most_ink = 1 + 1.0 / FILM_LEVELS;
    }
}

static void move_water(struct basin *basin)
{
    const float wind_drag_per_mm = 1.2e-4F;
    const float swirling_s = 2; /* confinement would otherwise keep the water turning for ever */
    float step_s = basin->water.params.step_s;
    float gain = wind_drag_per_mm * step_s;
    float unstirred_s = (float)(basin->flow_steps - basin->stirred_at) * step_s;
    basin->water.params.swirl = basin->swirl * step_s * expf(-unstirred_s / swirling_s);
    bool measures = basin->flow_steps % METER_EVERY_STEPS == 0;
    water_advect(&basin->water, basin->wind, (struct vec2){gain / basin->cell_mm.x, gain / basin->cell_mm.y});
    if (measures)
        meter_before(&basin->meter, &basin->water.solver, &basin->film);
    for (int i = 0; i < basin->cycles; i++)
        solver_cycle(&basin->water.solver);
    if (measures)
        meter_after(&basin->meter, &basin->water.solver, &basin->film);
}

static void review(struct basin *basin)
{
    if (!meter_read(&basin->meter, &basin->reading))
        return;
    basin->cycles =
        solver_cycles_needed(basin->cycles, basin->reading.divergence_before, basin->reading.divergence);
    bool is_news = basin->stirred_at < basin->flow_steps - METER_LAG_STEPS;
    bool is_calm = is_news && basin->reading.top_speed * basin->cell_mm.x < resting_mm_s;
    if (!is_calm || basin->film.is_settling)
        return;
    film_settle(&basin->film);
    basin->is_flowing = false;
}

static void flow(struct basin *basin)
{
    float step_s = basin->water.params.step_s;
    settle_a_band(basin);
    drop_taps(basin);
    float finger_speed = fingers_sweep(&basin->fingers, basin->cell_mm, &basin->water.params);
    if (basin->wind || basin->film.params.drop_count || finger_speed * basin->cell_mm.x > resting_mm_s)
        wake(basin);
    move_water(basin);
    film_drift(&basin->film);
    gold_drift(&basin->gold, &basin->film);
    basin->unsettled_s += step_s;
    basin->unsettled_mm += fmaxf(finger_speed, (float)basin->reading.top_speed) * basin->cell_mm.x * step_s;
    basin->unshaded = basin->unkept = 1;
    basin->unmetered = 0;
    if (basin->flow_steps % METER_EVERY_STEPS == METER_LAG_STEPS)
        review(basin);
    basin->flow_steps++;
}

void basin_fade(struct basin *basin, double amount)
{
    amount = fmin(amount, basin->most_ink);
    basin->most_ink -= amount;
    basin->unshaded += amount;
    basin->unkept += amount;
    basin->unmetered += amount;
    film_clear_by(&basin->film, amount);
    if (amount > 0 && basin->most_ink == 0) {
        drops_forget(&basin->drops);
        basin->unshaded = basin->unkept = 1;
    }
}

/* Only the figures of ink are taken, so it does not matter to the picture when they come. */
static void follow_clearing(struct basin *basin)
{
    const double least_change = 0.02;
    struct reading reading;
    basin->film.has_view = false; /* it holds the ink's shadow */
    if (meter_is_ready(&basin->meter) && meter_read(&basin->meter, &reading)) {
        basin->reading.dense_ink = reading.dense_ink;
        basin->reading.light_ink = reading.light_ink;
    }
    if (basin->unmetered >= least_change) {
        basin->unmetered = 0;
        meter_after(&basin->meter, &basin->water.solver, &basin->film);
    }
}

void basin_step(struct basin *basin, int64_t number)
{
    if (basin->number)
        basin_fade(basin, (double)(number - basin->number) * basin->water.params.step_s / basin->clearing_s);
    basin->number = number;
    if (basin->is_flowing)
        flow(basin);
    else
        follow_clearing(basin);
}

void basin_pause(struct basin *basin, int64_t number)
{
    basin->number = number;
}

bool basin_is_still(const struct basin *basin)
{
    return !basin->is_flowing;
}

bool basin_has_ink(const struct basin *basin)
{
    return basin->most_ink > 0;
}

void basin_clear(struct basin *basin)
{
    basin->fingers.tap_count = 0;
    film_abandon(&basin->film);
    drops_forget(&basin->drops);
    basin_fade(basin, INFINITY);
}

bool basin_shade(struct basin *basin, const struct gpu_texture *picture, bool was_drawn_over)
{
    const double least_change = 1.0 / 255;
    if (!was_drawn_over && basin->unshaded < least_change)
        return false;
    basin->unshaded = 0;
    film_shade(&basin->film, picture);
    gold_draw(&basin->gold, &basin->film, picture);
    return true;
}

void basin_print(struct basin *basin, struct sheet *sheet)
{
    printer_print(&basin->printer, film_as_it_floats(&basin->film), sheet);
}

const struct gpu_texture *basin_kept(const struct basin *basin)
{
    return &basin->kept;
}

bool basin_has_unkept_changes(const struct basin *basin, bool exactly)
{
    const double least_change = 0.05;
    return basin->unkept > (exactly ? 0 : least_change);
}

void basin_keep(struct basin *basin)
{
    gpu_texture_sample(film_as_it_floats(&basin->film), BASIN_SAMPLER_INK);
    pass_fill(basin->keep_program, &basin->kept);
    basin->unkept = 0;
}

void basin_restore(struct basin *basin, const struct gpu_texture *kept)
{
    basin_clear(basin);
    gpu_texture_sample(kept, BASIN_SAMPLER_KEPT);
    pass_fill(basin->return_program, &basin->film.ink);
    film_clear_by(&basin->film, -basin->film.cleared);
    basin->most_ink = 1;
    basin->unshaded = 1;
    basin->unkept = kept != &basin->kept;
    wake(basin);
}

struct basin_figures basin_figures(const struct basin *basin)
{
    const struct reading *reading = &basin->reading;
    return (struct basin_figures){
        .residual = reading->divergence_before > 0 ? reading->divergence / reading->divergence_before : 0,
        .divergence_per_s = reading->divergence,
        .energy_mm2_s2 = basin->is_flowing * 0.5 * reading->mean_speed2 * basin->cell_mm.x * basin->cell_mm.y,
        .dense_ink = basin_has_ink(basin) * reading->dense_ink,
        .light_ink = basin_has_ink(basin) * reading->light_ink,
        .cycles = basin->cycles,
        .drops = basin->film.params.drop_count,
        .width = basin->water.solver.width,
        .height = basin->water.solver.height,
    };
}
