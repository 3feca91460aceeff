#include "sim/touch.h"

#include <stdlib.h>

#include "gpu/program.h"
#include "util/alloc.h"
#include "util/random.h"

static const float ragged_edge_mm = 0.09F;

static void make_noise(struct gpu_texture *noise)
{
    const size_t count = (size_t)NOISE_SIZE * NOISE_SIZE;
    uint32_t *texels = alloc_zeroed(count, sizeof *texels);
    struct random random = random_seeded(0, 0);
    for (size_t i = 0; i < count; i++)
        texels[i] = random_next(&random);
    gpu_texture_init(noise, GL_RGBA8, NOISE_SIZE, NOISE_SIZE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    gpu_texture_write(noise, texels);
    free(texels);
}

bool touch_init(struct touch *touch, const struct model *model)
{
    *touch = (struct touch){
        .params = {.pixel_mm = model->pixel_mm,
                   .cell_mm = model->cell_mm,
                   .stain_share = model->paper->stain_share,
                   .edge_mm = ragged_edge_mm,
                   .width = model->width,
                   .height = model->height},
        .stain_program = gpu_program_compute(&shader_stain_comp, ""),
        .pour_program = gpu_program_compute(&shader_pour_comp, ""),
    };
    gpu_texture_init(&touch->stain, GL_R32UI, model->picture_width, model->picture_height);
    gpu_texture_zero(&touch->stain);
    make_noise(&touch->noise);
    tile_set_init(&touch->pixels, model->picture_width, model->picture_height, TILE_WIDTH, TILE_HEIGHT, true);
    tile_set_init(&touch->cells, model->width, model->height, TILE_WIDTH, TILE_HEIGHT, true);
    gpu_block_write(&touch->params_block, BLOCK_PARAMS, &touch->params, sizeof touch->params);
    return touch->stain_program && touch->pour_program;
}

void touch_finish(struct touch *touch)
{
    gpu_texture_finish(&touch->stain);
    gpu_texture_finish(&touch->noise);
    tile_set_finish(&touch->pixels);
    tile_set_finish(&touch->cells);
    gpu_block_finish(&touch->params_block);
    gpu_block_finish(&touch->dabs_block);
    glDeleteProgram(touch->stain_program);
    glDeleteProgram(touch->pour_program);
}

static struct box reach(const struct dab *dab, float margin_mm, struct vec2 pitch_mm)
{
    struct vec2 from = dab->from.centre_mm;
    struct vec2 to = dab->to.centre_mm;
    float squash =
        fmaxf(vec2_dot(dab->from.squash, dab->from.squash), vec2_dot(dab->to.squash, dab->to.squash));
    float radius = (fmaxf(dab->from.radius_mm, dab->to.radius_mm) + margin_mm + pitch_mm.x) / (1 - squash);
    return box_around((struct vec2){fminf(from.x, to.x) - radius, fminf(from.y, to.y) - radius},
                      (struct vec2){fmaxf(from.x, to.x) + radius, fmaxf(from.y, to.y) + radius},
                      (struct vec2){1 / pitch_mm.x, 1 / pitch_mm.y});
}

struct touched touch_add(struct touch *touch, const struct dab *dab)
{
    struct touched touched = {reach(dab, 1.6F * PAPER_SIGMAS * ragged_edge_mm, touch->params.pixel_mm), {0}};
    if (dab->from.water > 0 || dab->to.water > 0)
        touched.cells = reach(dab, 0, touch->params.cell_mm);
    if (!dab->is_wash)
        tile_set_add_noted(&touch->pixels, touched.pixels, touch->count);
    tile_set_add_noted(&touch->cells, touched.cells, touch->count);
    touch->dabs[touch->count++] = *dab;
    return touched;
}

static void run(GLuint program, struct tile_set *tiles)
{
    glUseProgram(program);
    tile_set_dispatch(tiles, 1);
    tile_set_empty(tiles);
    gpu_barrier();
}

void touch_lay(struct touch *touch, const struct lattice *lattice, const struct gpu_texture *paper)
{
    if (!touch->count)
        return;
    touch->count = 0;
    gpu_block_bind(&touch->params_block, BLOCK_PARAMS);
    gpu_block_write(&touch->dabs_block, BLOCK_DABS, touch->dabs, sizeof touch->dabs);
    gpu_texture_sample(lattice_flow(lattice), SAMPLER_FLOW);
    gpu_texture_sample(&lattice->fixed_ink, SAMPLER_FIXED);
    gpu_texture_sample(&touch->noise, SAMPLER_NOISE);
    gpu_texture_sample(paper, SAMPLER_PAPER);
    gpu_texture_store(&touch->stain, IMAGE_STAIN, GL_READ_WRITE);
    run(touch->stain_program, &touch->pixels);
    gpu_texture_store(lattice_flow(lattice), IMAGE_FLOW, GL_WRITE_ONLY);
    gpu_texture_store(&lattice->wash, IMAGE_WASH, GL_WRITE_ONLY);
    run(touch->pour_program, &touch->cells);
}
