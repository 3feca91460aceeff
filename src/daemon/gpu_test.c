#include "daemon/gpu_test.h"

#include <stdlib.h>
#include <string.h>

#include "gpu/canvas.h"
#include "gpu/context.h"

enum { CANVAS_PX = 33, LAID_AT_S = 1234, TICKS = 2 * CENSUS_EVERY_TICKS, LEAST_DARKENING = 40 };

enum { RED, GREEN };

struct trial_blot {
    struct engine *engine;
    struct sheet *sheet;
    struct copier *copier;
    struct sheet_copy copy;
    struct gpu_canvas canvas;
    bool shows_picture;
};

static struct box middle_of(int width, int height)
{
    return box_move((struct box){0, 0, 1, 1}, width / 2, height / 2);
}

/* Only the middle is shaded, which on a slow GPU is much the quicker. */
static int colour_in_middle(struct trial_blot *blot, int channel)
{
    const struct model *model = &blot->sheet->model;
    struct box middle = middle_of(model->picture_width, model->picture_height);
    sheet_lay_dabs(blot->sheet);
    tile_set_empty(&blot->sheet->touched);
    tile_set_add(&blot->sheet->touched, box_grow(middle, model->picture_width / CANVAS_PX + 1));
    engine_present(blot->engine,
                   &(struct output){blot->canvas.framebuffer, CANVAS_PX, CANVAS_PX, .is_live = false});
    uint8_t rgba[CANVAS_PX][CANVAS_PX][4] = {0};
    gpu_canvas_read(&blot->canvas, rgba[0][0]);
    return rgba[CANVAS_PX / 2][CANVAS_PX / 2][channel];
}

static const uint16_t *copied_middle(struct trial_blot *blot, enum layer layer)
{
    copier_catch_up(blot->copier, &blot->copy);
    const struct plane *plane = &blot->copy.planes[layer];
    return plane_point(plane, plane->width / 2, plane->height / 2);
}

/* A wash pours just the water that it names, and a brush stains. */
static void lay(struct sheet *sheet, bool is_wash)
{
    const struct model *model = &sheet->model;
    struct tip tip = {vec2_scale(model->sheet_mm, 0.5F), {1, 0}, .water = 1, .dense = 0.5F};
    struct dab dab = {.from = tip, .to = tip, .owner = 1, .is_wash = is_wash};
    dab.to.radius_mm = dab.body_mm = 8 * model->cell_mm.x + model->sheet_mm.x / CANVAS_PX;
    sheet_add_dab(sheet, &dab);
}

static bool is_near(int amount, int expected)
{
    return abs(amount - expected) <= COPY_UNIT / 100;
}

static const char *find_fault_in_laying(struct trial_blot *blot)
{
    lay(blot->sheet, true);
    const uint16_t *cell = copied_middle(blot, LAYER_CELLS);
    if (!is_near(cell[CELL_STANDING], COPY_UNIT) || !is_near(cell[CELL_MOBILE_DENSE], COPY_UNIT / 2))
        return "the water that was poured cannot be read back";
    lay(blot->sheet, false);
    return copied_middle(blot, LAYER_STAIN)[STAIN_DENSE] ? NULL : "the brush leaves no stain";
}

/* With one step of each kind to a tick, the water vanishes if either is skipped. */
static void bleed(struct sheet *sheet)
{
    int usual_steps = sheet->model.steps_per_tick;
    sheet->model.steps_per_tick = 2;
    for (int tick = 0; tick < TICKS; tick++) {
        sheet_tick(sheet, LAID_AT_S * TICKS_PER_S + tick);
        glFinish();
    }
    sheet->model.steps_per_tick = usual_steps;
}

static const char *find_fault_in_bleeding(struct trial_blot *blot)
{
    struct sheet_totals before = sheet_copy_totals(&blot->copy);
    bleed(blot->sheet);
    const uint16_t *cell = copied_middle(blot, LAYER_CELLS);
    if (!cell[CELL_SOAKED] || cell[CELL_WET_AT_S] != LAID_AT_S)
        return "water does not soak in";
    struct sheet_totals after = sheet_copy_totals(&blot->copy);
    if (after.dense_ink > 1.01 * before.dense_ink || after.dense_ink < 0.7 * before.dense_ink)
        return "ink is not conserved";
    return sheet_is_dry(blot->sheet) ? "the water cannot be found" : NULL;
}

/* The stone is left uncut, since the middle of the real one may be hollow. */
static const char *find_fault_in_sealing(struct trial_blot *blot)
{
    struct sheet *sheet = blot->sheet;
    struct seal_face own = sheet->seals.face;
    struct seal_face uncut;
    memset(&uncut, UINT8_MAX, sizeof uncut);
    seals_carve(&sheet->seals, &uncut);
    for (uint32_t i = 0; i < 3; i++)
        sheet_press_seal(sheet, (struct impression){vec2_scale(sheet->model.sheet_mm, 0.5F),
                                                    sheet->model.sheet_mm.x / CANVAS_PX * 2, .random = {i}});
    seals_carve(&sheet->seals, &own);
    if (!copied_middle(blot, LAYER_SEALS)[SEAL_PASTE])
        return "the seal leaves no mark";
    bool is_red = colour_in_middle(blot, RED) > colour_in_middle(blot, GREEN) + LEAST_DARKENING;
    return is_red || !blot->shows_picture ? NULL : "the seal does not show";
}

/* Not the whole of a cleared sheet, which would take long. */
static void copy_only_middle(struct trial_blot *blot)
{
    struct region *uncopied = &blot->sheet->uncopied;
    copier_forget_changes(blot->copier);
    tile_set_add(&uncopied->cells, middle_of(uncopied->cells.width, uncopied->cells.height));
    tile_set_add(&uncopied->pixels, middle_of(uncopied->pixels.width, uncopied->pixels.height));
}

static const char *find_fault_in_restoring(struct trial_blot *blot)
{
    double ink = sheet_copy_totals(&blot->copy).dense_ink;
    sheet_clear(blot->sheet);
    copier_restore(blot->copier, &blot->copy);
    copy_only_middle(blot);
    copier_catch_up(blot->copier, &blot->copy);
    if (sheet_copy_totals(&blot->copy).dense_ink != ink || !copied_middle(blot, LAYER_SEALS)[SEAL_PASTE])
        return "a saved sheet does not come back";
    sheet_clear(blot->sheet);
    copy_only_middle(blot);
    return copied_middle(blot, LAYER_CELLS)[CELL_SOAKED] ? "the sheet cannot be cleared" : NULL;
}

static const char *find_fault(struct trial_blot *blot)
{
    int paper = colour_in_middle(blot, GREEN);
    const char *fault = find_fault_in_laying(blot);
    fault = fault ? fault : find_fault_in_bleeding(blot);
    if (!fault && colour_in_middle(blot, GREEN) > paper - LEAST_DARKENING && blot->shows_picture)
        return "ink does not show on the paper";
    fault = fault ? fault : find_fault_in_sealing(blot);
    return fault ? fault : find_fault_in_restoring(blot);
}

bool gpu_test_run(struct engine *engine, struct copier *copier, const struct settings *settings,
                  struct problem *problem)
{
    struct trial_blot blot = {engine, engine_sheet(engine), copier,
                              .shows_picture = settings->debug.view == VIEW_PICTURE && !engine_basin(engine)};
    if (!gpu_canvas_init(&blot.canvas, CANVAS_PX, CANVAS_PX))
        return problem_refuse(problem, "%s has no memory left for its test", gpu_renderer_name());
    sheet_copy_init(&blot.copy, copier->sizes);
    const char *fault = find_fault(&blot);
    sheet_clear(blot.sheet);
    sheet_copy_finish(&blot.copy);
    gpu_canvas_finish(&blot.canvas);
    return !fault || problem_refuse(problem, "%s fails the shader test: %s; try a newer GPU driver",
                                    gpu_renderer_name(), fault);
}
