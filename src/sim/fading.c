/*
 * Aim: pale each point by the age of its own ink, at a cost that is lost among the rest.
 *
 * Scheme: ink is left alone for a time of grace, and then loses a little at each visit. A sweep runs down the
 * sheet again and again, a few rows of plots in a tick, and visits only plots that may hold old ink. The GPU
 * knows each cell's age. The CPU knows enough to pass a plot over, to tell when it must be clean, and to
 * judge how full the sheet is. The fuller it is, the shorter are both the grace and the sweeps.
 *
 * Example: with a life of 360 s on an empty sheet, ink is left for 238 s, and then goes in 65 sweeps of 1.9
 * s.
 */
#include "sim/fading.h"

#include <stdlib.h>

#include "shaders/fade_layout.h"
#include "util/alloc.h"

static const float shortest_life_s = 20;
static const float shortest_sweep_s = 0.7F;
static const float roomy_darkness = 0.12F, crowded_darkness = 0.32F;

struct pace {
    int64_t grace_ticks;
    float sweep_s, strength;
};

bool fading_init(struct fading *fading, const struct model *model)
{
    const struct strip point = {1, 1};
    *fading = (struct fading){
        .oldest = INT64_MAX,
        .cell_program = tile_program_create(&shader_fade_comp, "", point),
        .stain_program = tile_program_create(&shader_fade_comp, "#define WITH_PIXELS\n", point),
        .seal_program =
            tile_program_create(&shader_fade_comp, "#define WITH_PIXELS\n#define WITH_SEALS\n", point),
    };
    gpu_block_reserve(&fading->params);
    plots_init(&fading->plots, model);
    tile_set_init(&fading->cells, model->width, model->height, false);
    tile_set_init(&fading->pixels, model->picture_width, model->picture_height, false);
    tile_set_init(&fading->seals, model->picture_width, model->picture_height, false);
    tile_set_init(&fading->unsaved, model->picture_width, model->picture_height, false);
    fading->note_texels = alloc_zeroed((size_t)fading->plots.across * fading->plots.down, 4);
    gpu_texture_init(&fading->notes, GL_RGBA8, fading->plots.across, fading->plots.down);
    return fading->cell_program.name && fading->stain_program.name && fading->seal_program.name;
}

void fading_finish(struct fading *fading)
{
    plots_finish(&fading->plots);
    tile_set_finish(&fading->cells);
    tile_set_finish(&fading->pixels);
    tile_set_finish(&fading->seals);
    tile_set_finish(&fading->unsaved);
    free(fading->note_texels);
    gpu_texture_finish(&fading->notes);
    gpu_block_finish(&fading->params);
    glDeleteProgram(fading->cell_program.name);
    glDeleteProgram(fading->stain_program.name);
    glDeleteProgram(fading->seal_program.name);
}

void fading_retune(struct fading *fading, const struct settings *settings)
{
    if (fading->life_s != settings->exhibit.fade_s)
        fading->grace_ticks = 0; /* until the next tick knows better */
    fading->life_s = settings->exhibit.fade_s;
    fading->drying_s = settings->paper.drying_s;
}

void fading_clear(struct fading *fading)
{
    plots_clear(&fading->plots);
    fading->oldest = INT64_MAX;
}

static struct pace choose_pace(const struct fading *fading)
{
    float crowding =
        fading->hurried ? 1 : smoothstepf(roomy_darkness, crowded_darkness, plots_darkness(&fading->plots));
    float least_s = fading->life_s > 0 ? fminf(fading->life_s, shortest_life_s) : shortest_life_s;
    float life_s = least_s * powf(fmaxf(fading->life_s / least_s, 1), 1 - crowding);
    float grace_s = 0.7F * (life_s - least_s);
    float sweep_s = fmaxf((life_s - grace_s) / FADE_VISITS, shortest_sweep_s);
    /* Ages are whole seconds, so two more keep what came after from going too. */
    int64_t spared_s = fading->hurried && fading->hurried <= fading->ticked
                           ? (fading->ticked - fading->hurried) / TICKS_PER_S + 2
                           : 0;
    return (struct pace){((int64_t)grace_s + spared_s) * TICKS_PER_S, sweep_s,
                         FADE_VISITS * sweep_s / (life_s - grace_s)};
}

static void note_change(struct plot *plot, int64_t since, int64_t tick)
{
    plot->oldest = plot->visits_left > 0 && plot->oldest < since ? plot->oldest : since;
    plot->visits_left = FADE_VISITS;
    plot->changed = tick;
}

void fading_adopt(struct fading *fading)
{
    const int64_t long_ago = -INT32_MAX;
    for (int i = 0; i < fading->plots.across * fading->plots.down; i++)
        note_change(&fading->plots.at[i], long_ago, fading->ticked);
    fading->oldest = long_ago;
}

/* Returns when the oldest ink may have been laid. */
static int64_t take_changes(struct fading *fading, struct tile_set *changed, int64_t since, int64_t tick)
{
    int64_t oldest = INT64_MAX;
    for (int i = 0; i < fading->plots.across * fading->plots.down; i++) {
        struct plot *plot = &fading->plots.at[i];
        if (changed->patches[i])
            note_change(plot, since - TICKS_PER_S, tick);
        if (plot->visits_left > 0 && plot->oldest < oldest)
            oldest = plot->oldest;
    }
    tile_set_empty(changed);
    return oldest;
}

static struct box plot_pixels(int x, int y)
{
    return box_move((struct box){0, 0, PLOT_PX, PLOT_PX}, x * PLOT_PX, y * PLOT_PX);
}

static struct box cells_under(const struct model *model, struct box pixels)
{
    return box_around((struct vec2){pixels.left, pixels.top}, (struct vec2){pixels.right, pixels.bottom},
                      (struct vec2){(float)model->width / model->picture_width,
                                    (float)model->height / model->picture_height});
}

static void report(struct sheet *sheet, struct box pixels)
{
    tile_set_add(&sheet->uncopied.pixels, pixels);
    tile_set_add(&sheet->uncopied.cells, cells_under(&sheet->model, pixels));
}

void fading_report_all(struct fading *fading, struct sheet *sheet)
{
    for (int i = 0; i < fading->plots.across * fading->plots.down; i++) {
        if (fading->unsaved.patches[i])
            report(sheet, plot_pixels(i % fading->plots.across, i / fading->plots.across));
    }
    tile_set_empty(&fading->unsaved);
}

/* All its ink is past its grace, whatever a cell's date says: that may be unset, or have come round. */
static bool is_ripe(const struct fading *fading, const struct plot *plot)
{
    return plot->changed + TICKS_PER_S <= fading->ticked - fading->grace_ticks;
}

static void visit_plot(struct fading *fading, struct sheet *sheet, int x, int y, struct pace pace)
{
    struct plot *plot = &fading->plots.at[y * fading->plots.across + x];
    int64_t old = fading->ticked - pace.grace_ticks;
    bool is_open = !plots_feel_shelter(&fading->plots, x, y, fading->ticked);
    /* A cell's age counts from when it dried. */
    int64_t drying_ticks = pace.grace_ticks ? (int64_t)(0.6F * fading->drying_s * TICKS_PER_S) : 0;
    if (is_open && plot->dabbed + drying_ticks <= old)
        plot->darkness =
            fmaxf(plot->darkness - pace.strength * (FADE_SHARE * plot->darkness + FADE_FLOOR), 0);
    if (plot->visits_left <= 0 || plot->oldest > old)
        return;
    struct box pixels = plot_pixels(x, y);
    tile_set_add(&fading->pixels, pixels);
    tile_set_add(&fading->cells, cells_under(&sheet->model, pixels));
    if (is_open && is_ripe(fading, plot))
        plot->visits_left = fmaxf(plot->visits_left - pace.strength, 0);
    if (plot->visits_left <= 0)
        report(sheet, pixels);
}

static void upload_notes(struct fading *fading)
{
    for (int i = 0; i < fading->plots.across * fading->plots.down; i++) {
        const struct plot *plot = &fading->plots.at[i];
        fading->note_texels[i][0] = plot->sheltered_until > fading->ticked ? UINT8_MAX : 0;
        fading->note_texels[i][1] = is_ripe(fading, plot) ? UINT8_MAX : 0;
    }
    gpu_texture_sample(&fading->notes, SAMPLER_PLOTS);
    gpu_texture_write(&fading->notes, fading->note_texels);
}

/* For a grid with the sheet's shape. Rows of plots share no row of it, so that none is visited twice. */
static void aim(struct fading *fading, const struct model *model, const struct tile_set *grid,
                struct box rows, struct pace pace)
{
    struct vec2 point_px = {(float)model->picture_width / grid->width,
                            (float)model->picture_height / grid->height};
    struct fade_params params = {
        .point_uv = {point_px.x / (PLOT_PX * fading->plots.across),
                     point_px.y / (PLOT_PX * fading->plots.down)},
        .point_cells = {(float)model->width / grid->width, (float)model->height / grid->height},
        .width = grid->width,
        .top = (int)lroundf(PLOT_PX * rows.top / point_px.y),
        .bottom = clampi((int)lroundf(PLOT_PX * rows.bottom / point_px.y), 0, grid->height),
        .running_s = model_running_s(fading->ticked),
        .grace_s = (int)(pace.grace_ticks / TICKS_PER_S),
        .strength = pace.strength,
    };
    gpu_block_write(&fading->params, BLOCK_PARAMS, &params, sizeof params);
}

static void run_passes(struct fading *fading, struct sheet *sheet, struct box rows, struct pace pace)
{
    const struct lattice *lattice = &sheet->lattice;
    upload_notes(fading);
    gpu_texture_sample(&lattice->fixed_ink, SAMPLER_FIXED);
    aim(fading, &sheet->model, &fading->pixels, rows, pace);
    gpu_texture_store(&sheet->touch.stain, IMAGE_STAIN, GL_READ_WRITE);
    tile_set_run(&fading->pixels, fading->stain_program);
    tile_set_intersect(&fading->seals, &fading->pixels, &sheet->seals.inked);
    gpu_texture_store(&sheet->seals.texture, IMAGE_STAIN, GL_READ_WRITE);
    tile_set_run(&fading->seals, fading->seal_program);

    aim(fading, &sheet->model, &fading->cells, rows, pace);
    gpu_texture_sample(lattice_flow(lattice), SAMPLER_FLOW);
    gpu_texture_store(lattice_flow(lattice), IMAGE_FLOW, GL_WRITE_ONLY);
    gpu_texture_store(&lattice->fixed_ink, IMAGE_FIXED, GL_WRITE_ONLY);
    gpu_texture_store(&lattice->wash, IMAGE_WASH, GL_WRITE_ONLY);
    tile_set_run(&fading->cells, fading->cell_program);
}

static void visit_rows(struct fading *fading, struct sheet *sheet, struct box rows, struct pace pace)
{
    tile_set_empty(&fading->pixels);
    tile_set_empty(&fading->cells);
    for (int y = rows.top; y < rows.bottom; y++) {
        for (int x = 0; x < fading->plots.across; x++)
            visit_plot(fading, sheet, x, y, pace);
    }
    if (!fading->pixels.has_any)
        return;
    run_passes(fading, sheet, rows, pace);
    tile_set_merge(&sheet->bled, &fading->pixels);
    tile_set_merge(&fading->unsaved, &fading->pixels);
    for (int i = rows.top * fading->plots.across; i < rows.bottom * fading->plots.across; i++) {
        if (fading->plots.at[i].visits_left <= 0)
            tile_set_drop_patch(&sheet->seals.inked, i);
    }
}

bool fading_sees_no_ink(const struct fading *fading, const struct sheet *sheet)
{
    return fading->oldest == INT64_MAX && !sheet->freshened.has_any;
}

bool fading_is_due(const struct fading *fading, const struct sheet *sheet, int64_t number)
{
    bool is_late = sheet->freshened.has_any || fading->oldest <= number - fading->grace_ticks;
    return fading->hurried ? !fading_sees_no_ink(fading, sheet) : fading->life_s > 0 && is_late;
}

void fading_tick(struct fading *fading, struct sheet *sheet, int64_t number)
{
    int64_t since = fading->ticked;
    fading->ticked = number;
    sheet_lay_dabs(sheet);
    if (!fading_sees_no_ink(fading, sheet))
        fading->oldest = take_changes(fading, &sheet->freshened, since, number);
    if (fading->oldest == INT64_MAX || (fading->life_s <= 0 && !fading->hurried))
        return;
    struct pace pace = choose_pace(fading);
    fading->grace_ticks = pace.grace_ticks;
    int down = fading->plots.down;
    struct box rows = {.top = (int)fading->sweep};
    fading->sweep += down / (pace.sweep_s * TICKS_PER_S);
    rows.bottom = clampi((int)fading->sweep, 0, down);
    fading->sweep = rows.bottom < down ? fading->sweep : fmodf(fading->sweep, 1);
    visit_rows(fading, sheet, rows, pace);
}
