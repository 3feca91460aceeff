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
    bool ready = lattice_init(&sheet->lattice, &spec) && wet_tiles_init(&sheet->wet, &spec);
    paper_finish(&paper);
    return ready;
}

bool sheet_init(struct sheet *sheet, const struct model *model)
{
    sheet->model = *model;
    if (!gpu_texture_fits("the picture", model->picture_width, model->picture_height) ||
        !gpu_texture_fits("the lattice, with its edge,", model->width + 1, model->height + 1))
        return false;
    tile_set_init(&sheet->changed, model->picture_width, model->picture_height,
                  SHADE_TILES_ACROSS * TILE_WIDTH, SHADE_TILES_ACROSS * TILE_HEIGHT, false);
    tile_set_add_all(&sheet->changed);
    return lay_paper(sheet) && touch_init(&sheet->touch, model);
}

void sheet_finish(struct sheet *sheet)
{
    gpu_texture_finish(&sheet->paper);
    lattice_finish(&sheet->lattice);
    wet_tiles_finish(&sheet->wet);
    touch_finish(&sheet->touch);
    tile_set_finish(&sheet->changed);
}

void sheet_clear(struct sheet *sheet)
{
    sheet_lay_dabs(sheet);
    gpu_texture_zero(&sheet->touch.stain);
    lattice_blank(&sheet->lattice);
    wet_tiles_forget(&sheet->wet);
    tile_set_add_all(&sheet->changed);
}

static void note_changed_cells(void *context, struct box cells)
{
    struct sheet *sheet = context;
    const struct model *model = &sheet->model;
    struct vec2 scale = {model->cell_mm.x / model->pixel_mm.x, model->cell_mm.y / model->pixel_mm.y};
    cells = box_grow(cells, SHADE_REACH_CELLS);
    tile_set_add(&sheet->changed, box_around((struct vec2){cells.left, cells.top},
                                             (struct vec2){cells.right, cells.bottom}, scale));
}

void sheet_add_dab(struct sheet *sheet, const struct dab *dab)
{
    if (sheet->touch.count == DAB_BATCH)
        sheet_lay_dabs(sheet);
    struct touched touched = touch_add(&sheet->touch, dab);
    tile_set_add(&sheet->changed, touched.pixels);
    if (box_is_empty(touched.cells))
        return;
    wet_tiles_add(&sheet->wet, touched.cells);
    note_changed_cells(sheet, touched.cells);
}

void sheet_lay_dabs(struct sheet *sheet)
{
    touch_lay(&sheet->touch, &sheet->lattice, &sheet->paper);
}

void sheet_tick(struct sheet *sheet, int64_t number)
{
    if (sheet_is_dry(sheet))
        return;
    sheet_lay_dabs(sheet);
    wet_tiles_plan(&sheet->wet, note_changed_cells, sheet);
    lattice_tick(&sheet->lattice, &sheet->wet.stepped, sheet->model.steps_per_tick, number);
    wet_tiles_review(&sheet->wet, &sheet->lattice);
}
