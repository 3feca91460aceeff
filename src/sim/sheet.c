#include "sim/sheet.h"

#include "sim/paper.h"

static bool lay_paper(struct sheet *sheet)
{
    const struct model *model = &sheet->model;
    struct paper paper;
    paper_init(&paper, model);
    gpu_texture_init(&sheet->paper, GL_RGBA8, model->picture_width, model->picture_height);
    gpu_texture_write(&sheet->paper, paper.texels);
    struct lattice_spec spec = {model->width,   model->height, model->edges_x,
                                model->edges_y, paper.pores,   model->step};
    bool ready = lattice_init(&sheet->lattice, &spec) && wet_tiles_init(&sheet->wet, model);
    paper_finish(&paper);
    return ready;
}

bool sheet_init(struct sheet *sheet, const struct model *model)
{
    sheet->model = *model;
    if (!gpu_texture_fits("the picture", model->picture_width, model->picture_height) ||
        !gpu_texture_fits("the lattice", model->width, model->height))
        return false;
    tile_set_init(&sheet->touched, model->picture_width, model->picture_height, false);
    tile_set_init(&sheet->bled, model->picture_width, model->picture_height, false);
    tile_set_init(&sheet->uncopied.cells, model->width, model->height, false);
    tile_set_init(&sheet->uncopied.pixels, model->picture_width, model->picture_height, false);
    tile_set_init(&sheet->uncopied_floating, model->picture_width, model->picture_height, false);
    tile_set_init(&sheet->freshened, model->picture_width, model->picture_height, false);
    tile_set_add_all(&sheet->touched);
    return lay_paper(sheet) && touch_init(&sheet->touch, model) && seals_init(&sheet->seals, model);
}

void sheet_finish(struct sheet *sheet)
{
    gpu_texture_finish(&sheet->paper);
    lattice_finish(&sheet->lattice);
    wet_tiles_finish(&sheet->wet);
    touch_finish(&sheet->touch);
    seals_finish(&sheet->seals);
    tile_set_finish(&sheet->uncopied_floating);
    tile_set_finish(&sheet->freshened);
    tile_set_finish(&sheet->touched);
    tile_set_finish(&sheet->bled);
    tile_set_finish(&sheet->uncopied.cells);
    tile_set_finish(&sheet->uncopied.pixels);
}

/* In all that is built into textures and programs. */
static bool is_same_sheet(const struct model *a, const struct model *b)
{
    return a->paper == b->paper && a->seed == b->seed && a->sheet_mm.x == b->sheet_mm.x &&
           a->width == b->width && a->edges_x == b->edges_x && a->edges_y == b->edges_y && a->pin == b->pin &&
           a->step.omega == b->step.omega;
}

bool sheet_retune(struct sheet *sheet, const struct model *model)
{
    if (!is_same_sheet(&sheet->model, model))
        return false;
    sheet->model = *model;
    struct step_params *step = &sheet->lattice.step;
    step->force = model->step.force;
    step->drift = model->step.drift;
    step->evaporation = model->step.evaporation;
    step->rim_evaporation = model->step.rim_evaporation;
    return true;
}

void sheet_clear(struct sheet *sheet)
{
    sheet_lay_dabs(sheet);
    gpu_texture_zero(&sheet->touch.stain);
    lattice_blank(&sheet->lattice);
    seals_clear(&sheet->seals);
    wet_tiles_forget(&sheet->wet);
    tile_set_empty(&sheet->freshened);
    tile_set_add_all(&sheet->uncopied.cells);
    tile_set_add_all(&sheet->uncopied.pixels);
    tile_set_add_all(&sheet->touched);
}

void sheet_add_dab(struct sheet *sheet, const struct dab *dab)
{
    if (sheet->touch.count == DAB_BATCH)
        sheet_lay_dabs(sheet);
    struct box cells = touch_add(&sheet->touch, dab);
    if (box_is_empty(cells))
        return;
    wet_tiles_add(&sheet->wet, cells);
    tile_set_add(dab->is_wash ? &sheet->touched : &sheet->bled, wet_tiles_pixels(&sheet->wet, cells));
}

static void note_stained(struct sheet *sheet, const struct tile_set *pixels)
{
    tile_set_merge(&sheet->touched, pixels);
    tile_set_merge(&sheet->uncopied.pixels, pixels);
    tile_set_merge(&sheet->freshened, pixels);
}

void sheet_lay_dabs(struct sheet *sheet)
{
    note_stained(sheet, &sheet->touch.pixels);
    tile_set_merge(&sheet->uncopied.cells, &sheet->touch.cells);
    touch_lay(&sheet->touch, &sheet->lattice, &sheet->paper);
}

void sheet_set_time(struct sheet *sheet, int64_t tick)
{
    if (sheet->touch.running_s != model_running_s(tick))
        sheet_lay_dabs(sheet);
    sheet->touch.running_s = model_running_s(tick);
}

void sheet_press_seal(struct sheet *sheet, struct impression impression)
{
    seals_press(&sheet->seals, impression, &sheet->touch, &sheet->paper);
    note_stained(sheet, &sheet->seals.pressed);
}

void sheet_tick(struct sheet *sheet, int64_t number)
{
    sheet_set_time(sheet, number);
    if (sheet_is_dry(sheet))
        return;
    struct tick tick = {number, sheet->model.steps_per_tick, number % sheet->model.ticks_per_advance == 0};
    sheet_lay_dabs(sheet);
    wet_tiles_plan(&sheet->wet, tick.advances);
    lattice_tick(&sheet->lattice, &sheet->wet.active.cells, tick);
    tile_set_merge(&sheet->bled, &sheet->wet.active.pixels);
    tile_set_merge(&sheet->freshened, &sheet->wet.active.pixels);
    tile_set_merge(&sheet->uncopied.cells, &sheet->wet.active.cells);
    wet_tiles_review(&sheet->wet, &sheet->lattice, tick.advances);
}
