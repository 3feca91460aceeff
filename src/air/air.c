#include "air/air.h"

#include <stdlib.h>

#include "air/runs.h"
#include "air/wind.h"
#include "util/alloc.h"

enum {
    LONG_SIDE_CELLS = 64,
    LAYERS = 8,
    STEPS_PER_TICK = 2,
    TICKS_TO_REST = 10 * TICKS_PER_S, /* by when drag has left under 1 mm a second of any gust */
};

struct air {
    struct sheet *sheet;
    struct stir stir;
    struct wind wind;
    struct runs runs;
    int ticks_to_rest;
    bool has_columns; /* that hold or blow anything */
};

static int cells_along(float side_mm, struct vec2 sheet_mm)
{
    return clampi((int)lroundf(LONG_SIDE_CELLS * side_mm / fmaxf(sheet_mm.x, sheet_mm.y)), 4,
                  LONG_SIDE_CELLS);
}

struct air *air_create(const struct air_settings *settings, struct sheet *sheet)
{
    struct vec2 sheet_mm = sheet->model.sheet_mm;
    struct wind_params params = {.width = cells_along(sheet_mm.x, sheet_mm),
                                 .height = cells_along(sheet_mm.y, sheet_mm),
                                 .layers = LAYERS,
                                 .omega = wind_omega(0.02F),
                                 .drag = 0.025F,
                                 .swell = 1.5F};
    struct air *air = alloc_zeroed(1, sizeof *air);
    air->sheet = sheet;
    stir_init(&air->stir, params.width, params.height, sheet_mm);
    if (!wind_init(&air->wind, &params) || !runs_init(&air->runs, &sheet->model) ||
        !lattice_feel_wind(&sheet->lattice, &air->wind.surface)) {
        air_destroy(air);
        return NULL;
    }
    air_configure(air, settings);
    return air;
}

void air_destroy(struct air *air)
{
    if (!air)
        return;
    stir_finish(&air->stir);
    wind_finish(&air->wind);
    runs_finish(&air->runs);
    free(air);
}

void air_configure(struct air *air, const struct air_settings *settings)
{
    static const int sides[] = {
        [EDGE_WALL] = AIR_WALL, [EDGE_OPEN] = AIR_OPEN, [EDGE_PERIODIC] = AIR_PERIODIC};
    if (!air)
        return;
    air->wind.params.sides = sides[settings->sides];
    air->wind.params.draught =
        vec2_scale(vec2_heading(radians(settings->wind_deg)), settings->wind_mm_s / AIR_UNIT_MM_S);
}

void air_contact(struct air *air, const struct contact *contact)
{
    if (air)
        stir_contact(&air->stir, contact);
}

void air_clear(struct air *air)
{
    if (air)
        runs_forget(&air->runs);
}

bool air_is_stirred(const struct air *air)
{
    return air && !stir_is_idle(&air->stir);
}

static bool is_driven(const struct air *air)
{
    return air_is_stirred(air) || vec2_length(air->wind.params.draught) > 0;
}

bool air_is_at_rest(const struct air *air)
{
    return !air || (air->ticks_to_rest == 0 && !is_driven(air));
}

static float phase(int64_t number, int64_t period_s)
{
    return 2 * PI * (float)(number % (period_s * TICKS_PER_S)) / (float)(period_s * TICKS_PER_S);
}

static void stir_columns(struct air *air)
{
    bool is_stirred = air_is_stirred(air);
    if (is_stirred || air->has_columns) {
        stir_tick(&air->stir);
        wind_set_columns(&air->wind, air->stir.columns);
    }
    air->has_columns = is_stirred;
}

void air_tick(struct air *air, int64_t number)
{
    if (air_is_at_rest(air))
        return;
    air->ticks_to_rest = is_driven(air) ? TICKS_TO_REST : air->ticks_to_rest - 1;
    if (air->ticks_to_rest == 0) {
        wind_make_still(&air->wind);
        return;
    }
    stir_columns(air);
    air->wind.params.swell_phase = (struct vec2){phase(number, 7), phase(number, 97)};
    wind_run(&air->wind, STEPS_PER_TICK);
    runs_tick(&air->runs, air->sheet, &air->stir, &air->wind.surface, number);
}

const struct gpu_texture *air_surface(const struct air *air)
{
    return &air->wind.surface;
}
