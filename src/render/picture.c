#include "render/picture.h"

#include <stdlib.h>

#include "gpu/program.h"
#include "util/alloc.h"

static struct shade_params choose_look(const struct model *model, const struct settings *settings)
{
    static const float absorbances[][3] = {
        [INK_NEUTRAL] = {1.01F, 1, 0.97F},
        [INK_PINE_SOOT] = {0.93F, 1.01F, 1.1F},
        [INK_BLUE_BLACK] = {1.13F, 1, 0.8F},
    };
    static const int views[] = {
        [VIEW_VELOCITY] = DEBUG_VELOCITY, [VIEW_WATER] = DEBUG_WATER, [VIEW_DENSE] = DEBUG_DENSE,
        [VIEW_LIGHT] = DEBUG_LIGHT,       [VIEW_PAPER] = DEBUG_PAPER, [VIEW_TILES] = DEBUG_TILES,
    };
    const struct paper_traits *paper = model->paper;
    const float *ink = absorbances[settings->ink.colour];
    struct vec2 cell_uv = {1.0F / model->width, 1.0F / model->height};
    return (struct shade_params){
        .pixel_uv = {1.0F / model->picture_width, 1.0F / model->picture_height},
        .warp_uv = vec2_scale(cell_uv, 0.12F),
        .cell_uv = cell_uv,
        .pixel_mm = model->pixel_mm,
        .paper_r = paper->colour[0],
        .paper_g = paper->colour[1],
        .paper_b = paper->colour[2],
        .edge = settings->ink.edge,
        .ink_r = ink[0],
        .ink_g = ink[1],
        .ink_b = ink[2],
        .grain = paper->grain,
        .fibre_paleness = paper->fibre_paleness,
        .view = views[settings->debug.view],
    };
}

bool picture_init(struct picture *picture, const struct model *model, const struct settings *settings)
{
    enum view_kind view = settings->debug.view;
    *picture = (struct picture){
        .view = view,
        .program = gpu_program_compute(view == VIEW_PICTURE ? &shader_shade_comp : &shader_debug_comp, ""),
    };
    gpu_texture_init(&picture->texture, GL_RGBA8, model->picture_width, model->picture_height);
    if (view == VIEW_TILES) {
        struct gpu_texture *tiles = &picture->stepped_tiles;
        gpu_texture_init(tiles, GL_R8UI, divide_up(model->width, TILE_WIDTH),
                         divide_up(model->height, TILE_HEIGHT));
        picture->stepped_flags = alloc_zeroed(tiles->width, tiles->height);
    }
    struct shade_params params = choose_look(model, settings);
    gpu_block_write(&picture->params, BLOCK_PARAMS, &params, sizeof params);
    return picture->program != 0;
}

void picture_finish(struct picture *picture)
{
    gpu_texture_finish(&picture->texture);
    gpu_texture_finish(&picture->stepped_tiles);
    free(picture->stepped_flags);
    gpu_block_finish(&picture->params);
    glDeleteProgram(picture->program);
}

static void show_stepped_tiles(struct picture *picture, struct sheet *sheet)
{
    const struct tile_set *stepped = &sheet->wet.stepped;
    for (int i = 0; i < stepped->across * stepped->down; i++)
        picture->stepped_flags[i] = stepped->places[i] != 0;
    gpu_texture_sample(&picture->stepped_tiles, SAMPLER_TILES);
    gpu_texture_write(&picture->stepped_tiles, picture->stepped_flags);
    tile_set_add_all(&sheet->changed);
}

void picture_update(struct picture *picture, struct sheet *sheet)
{
    sheet_lay_dabs(sheet);
    if (!sheet->changed.count)
        return;
    if (picture->view == VIEW_TILES)
        show_stepped_tiles(picture, sheet);
    glUseProgram(picture->program);
    gpu_block_bind(&picture->params, BLOCK_PARAMS);
    gpu_texture_sample(&sheet->paper, SAMPLER_PAPER);
    gpu_texture_sample(&sheet->lattice.wash, SAMPLER_WASH);
    gpu_texture_sample(&sheet->touch.stain, SAMPLER_STAIN);
    gpu_texture_sample(&sheet->touch.noise, SAMPLER_NOISE);
    gpu_texture_sample(lattice_flow(&sheet->lattice), SAMPLER_FLOW);
    gpu_texture_store(&picture->texture, IMAGE_PICTURE, GL_WRITE_ONLY);
    tile_set_dispatch(&sheet->changed, SHADE_TILES_ACROSS * SHADE_TILES_ACROSS);
    tile_set_empty(&sheet->changed);
    gpu_barrier();
}
