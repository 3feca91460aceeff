#include "render/picture.h"

#include <stdlib.h>

#include "util/alloc.h"

static struct shade_params choose_look(const struct model *model, const struct settings *settings)
{
    static const float tints[][2] = {
        [INK_NEUTRAL] = {-0.02F, 0.05F},
        [INK_PINE_SOOT] = {0.08F, -0.07F},
        [INK_BLUE_BLACK] = {-0.13F, 0.22F},
    };
    static const int views[] = {
        [VIEW_VELOCITY] = DEBUG_VELOCITY, [VIEW_WATER] = DEBUG_WATER, [VIEW_DENSE] = DEBUG_DENSE,
        [VIEW_LIGHT] = DEBUG_LIGHT,       [VIEW_PAPER] = DEBUG_PAPER, [VIEW_TILES] = DEBUG_TILES,
    };
    const struct paper_traits *paper = model->paper;
    const float *tint = tints[settings->ink.colour];
    return (struct shade_params){
        .picture = {model->picture_width, model->picture_height},
        .pixel_uv = {1.0F / model->picture_width, 1.0F / model->picture_height},
        .cell_uv = {1.0F / model->width, 1.0F / model->height},
        .sharpness = {0.8F + 2 * settings->ink.edge, 0.7F + 1.2F * settings->ink.edge},
        .paper_r = powf(paper->colour[0] / paper->colour[1], 1 / 2.27F),
        .paper_b = powf(paper->colour[2] / paper->colour[1], 1 / 2.27F),
        .paper_light = paper->colour[1],
        .tint_r = tint[0],
        .tint_b = tint[1],
        .pixel_mm = model->pixel_mm.x,
        .grain = paper->grain,
        .fibre_paleness = paper->fibre_paleness,
        .view = views[settings->debug.view],
    };
}

static void write_look(struct picture *picture, const struct model *model, const struct settings *settings)
{
    struct shade_params params = choose_look(model, settings);
    gpu_block_write(&picture->params, BLOCK_PARAMS, &params, sizeof params);
}

bool picture_init(struct picture *picture, const struct model *model, const struct settings *settings)
{
    enum view_kind view = settings->debug.view;
    *picture = (struct picture){
        .view = view,
        .program = tile_program_create(view == VIEW_PICTURE ? &shader_shade_comp : &shader_debug_comp, "",
                                       (struct strip){1, 2}),
        .seal_program = tile_program_create(&shader_shade_comp, "#define WITH_SEALS\n", (struct strip){1, 2}),
    };
    tile_set_init(&picture->sealed, model->picture_width, model->picture_height, false);
    gpu_texture_init(&picture->texture, GL_RGBA8, model->picture_width, model->picture_height);
    if (view == VIEW_TILES) {
        struct gpu_texture *tiles = &picture->stepped_tiles;
        gpu_texture_init(tiles, GL_R8UI, divide_up(model->width, TILE), divide_up(model->height, TILE));
        picture->stepped_flags = alloc_zeroed(tiles->width, tiles->height);
    }
    write_look(picture, model, settings);
    return picture->program.name && picture->seal_program.name;
}

void picture_finish(struct picture *picture)
{
    gpu_texture_finish(&picture->texture);
    gpu_texture_finish(&picture->stepped_tiles);
    free(picture->stepped_flags);
    gpu_block_finish(&picture->params);
    tile_set_finish(&picture->sealed);
    glDeleteProgram(picture->program.name);
    glDeleteProgram(picture->seal_program.name);
}

void picture_retune(struct picture *picture, struct sheet *sheet, const struct settings *settings)
{
    write_look(picture, &sheet->model, settings);
    tile_set_add_all(&sheet->touched);
}

static void show_stepped_tiles(struct picture *picture, struct sheet *sheet)
{
    int across = picture->stepped_tiles.width;
    for (int i = 0; i < across * picture->stepped_tiles.height; i++)
        picture->stepped_flags[i] = tile_set_has(&sheet->wet.active.cells, i % across, i / across);
    gpu_texture_sample(&picture->stepped_tiles, SAMPLER_TILES);
    gpu_texture_write(&picture->stepped_tiles, picture->stepped_flags);
    tile_set_add_all(&sheet->touched);
}

/* Seals are rare, so their tiles are shaded over again rather than make every pixel pay. */
static void shade_seals(struct picture *picture, const struct sheet *sheet)
{
    tile_set_intersect(&picture->sealed, &sheet->touched, &sheet->seals.inked);
    gpu_texture_sample(&sheet->seals.texture, SAMPLER_SEALS);
    tile_set_run(&picture->sealed, picture->seal_program);
}

void picture_update(struct picture *picture, struct sheet *sheet, bool with_bleeding)
{
    sheet_lay_dabs(sheet);
    if (with_bleeding) {
        tile_set_merge(&sheet->touched, &sheet->bled);
        tile_set_empty(&sheet->bled);
    }
    if (!sheet->touched.has_any)
        return;
    if (picture->view == VIEW_TILES)
        show_stepped_tiles(picture, sheet);
    gpu_block_bind(&picture->params, BLOCK_PARAMS);
    gpu_texture_sample(&sheet->paper, SAMPLER_PAPER);
    gpu_texture_sample(&sheet->lattice.wash, SAMPLER_WASH);
    gpu_texture_sample(&sheet->touch.stain, SAMPLER_STAIN);
    gpu_texture_sample(&sheet->touch.noise, SAMPLER_NOISE);
    gpu_texture_sample(lattice_flow(&sheet->lattice), SAMPLER_FLOW);
    gpu_texture_store(&picture->texture, IMAGE_PICTURE, GL_WRITE_ONLY);
    tile_set_run(&sheet->touched, picture->program);
    if (picture->view == VIEW_PICTURE)
        shade_seals(picture, sheet);
    tile_set_empty(&sheet->touched);
}
