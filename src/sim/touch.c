#include "sim/touch.h"

#include <stdlib.h>

#include "util/alloc.h"
#include "util/random.h"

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
    /* Sized paper keeps the brush's own clean outline, so there the water stays further within it. */
    float thirst = smoothstepf(0.5F, 8, model->paper->diffusion_mm2_s);
    *touch = (struct touch){
        .params = {.pixel_mm = model->pixel_mm,
                   .cell_mm = model->cell_mm,
                   .stain_share = {model->paper->stain_share.dense, model->paper->stain_share.light},
                   .width = model->width,
                   .height = model->height,
                   .pour_inset_cells = mixf(1.2F, 0.7F, thirst),
                   .pour_ragged_cells = mixf(0.05F, 0.2F, thirst)},
        .softening = 0.28F * thirst,
        .stain_program = tile_program_create(&shader_stain_comp, "", (struct strip){1, 1}),
        .pour_program = tile_program_create(&shader_pour_comp, "", (struct strip){1, 1}),
    };
    gpu_texture_init(&touch->stain, GL_R32UI, model->picture_width, model->picture_height);
    gpu_texture_zero(&touch->stain);
    make_noise(&touch->noise);
    tile_set_init(&touch->pixels, model->picture_width, model->picture_height, true);
    tile_set_init(&touch->cells, model->width, model->height, true);
    gpu_block_write(&touch->params_block, BLOCK_PARAMS, &touch->params, sizeof touch->params);
    return touch->stain_program.name && touch->pour_program.name;
}

void touch_finish(struct touch *touch)
{
    gpu_texture_finish(&touch->stain);
    gpu_texture_finish(&touch->noise);
    tile_set_finish(&touch->pixels);
    tile_set_finish(&touch->cells);
    gpu_block_finish(&touch->params_block);
    gpu_block_finish(&touch->dabs_block);
    glDeleteProgram(touch->stain_program.name);
    glDeleteProgram(touch->pour_program.name);
}

static float longest_radius_mm(const struct dab *dab, float margin_mm)
{
    float squash =
        fmaxf(vec2_dot(dab->from.squash, dab->from.squash), vec2_dot(dab->to.squash, dab->to.squash));
    return (fmaxf(dab->from.radius_mm, dab->to.radius_mm) + margin_mm) / (1 - squash);
}

static struct box reach(const struct dab *dab, float margin_mm, struct vec2 pitch_mm)
{
    struct vec2 from = dab->from.centre_mm;
    struct vec2 to = dab->to.centre_mm;
    float radius = longest_radius_mm(dab, margin_mm);
    return box_around((struct vec2){fminf(from.x, to.x) - radius, fminf(from.y, to.y) - radius},
                      (struct vec2){fmaxf(from.x, to.x) + radius, fmaxf(from.y, to.y) + radius},
                      (struct vec2){1 / pitch_mm.x, 1 / pitch_mm.y});
}

/* The most that a change of slant moves the tip's edge. */
static float reshaping_mm(const struct dab *dab)
{
    return 2 * vec2_distance(dab->from.squash, dab->to.squash) * longest_radius_mm(dab, 1);
}

/* Into the frame in which the tip is round. */
static struct vec2 squashed(const struct tip *tip, struct vec2 offset)
{
    return vec2_along(offset, tip->squash, -vec2_dot(tip->squash, offset));
}

/* How far a point is outside a tip, and never further than it really is. */
static inline float outside_mm(const struct tip *tip, struct vec2 at_mm)
{
    return vec2_length(squashed(tip, vec2_sub(at_mm, tip->centre_mm))) - tip->radius_mm;
}

/* What the test of every tile needs to know of a dab. */
struct passage {
    struct tip from;
    struct tip whole; /* holds the tip all the way */
    struct vec2 way;  /* in the frame in which that is round */
    float way_mm;
    float swelling_mm;
};

static struct passage passage_of(const struct dab *dab)
{
    struct vec2 way = vec2_sub(dab->to.centre_mm, dab->from.centre_mm);
    struct passage passage = {dab->from, dab->to, .way = squashed(&dab->to, way)};
    passage.whole.centre_mm = vec2_along(dab->from.centre_mm, way, 0.5F);
    passage.whole.radius_mm =
        fmaxf(dab->from.radius_mm, dab->to.radius_mm) + 0.5F * vec2_length(way) + reshaping_mm(dab);
    passage.way_mm = vec2_length(passage.way);
    passage.swelling_mm = fmaxf(dab->to.radius_mm - dab->from.radius_mm, 0) + reshaping_mm(dab) +
                          SOFT_EDGE_REACH * fmaxf(dab->soft_mm.x - dab->soft_mm.y, 0);
    return passage;
}

/* Whether the tip's edge only draws away from everything within `spread_mm` of a point. */
static bool is_left_behind(const struct passage *passage, struct vec2 at_mm, float spread_mm)
{
    struct vec2 offset = squashed(&passage->whole, vec2_sub(at_mm, passage->from.centre_mm));
    return -vec2_dot(offset, passage->way) - spread_mm * passage->way_mm >
           passage->swelling_mm * (vec2_length(offset) + spread_mm);
}

/* Lists the tiles under the dab's footprint or, if `only_fresh`, under the crescent that is new. */
static void note_tiles(struct tile_set *set, const struct dab *dab, int index, struct vec2 pitch_mm,
                       float margin_mm, bool only_fresh)
{
    const float spread_mm = 0.5F * (TILE - 1) * vec2_length(pitch_mm);
    const struct passage passage = passage_of(dab);
    struct box tiles = tile_set_tiles_in(set, reach(dab, margin_mm, pitch_mm));
    for (int y = tiles.top; y < tiles.bottom; y++) {
        for (int x = tiles.left; x < tiles.right; x++) {
            struct vec2 at_mm = {(x + 0.5F) * TILE * pitch_mm.x, (y + 0.5F) * TILE * pitch_mm.y};
            if (outside_mm(&passage.whole, at_mm) > spread_mm + margin_mm)
                continue;
            if (!only_fresh || (outside_mm(&passage.from, at_mm) > -spread_mm - margin_mm &&
                                !is_left_behind(&passage, at_mm, spread_mm)))
                tile_set_add_noted(set, x, y, index);
        }
    }
}

/* Where a wet brush floods thirsty paper, its outline dissolves in the bleed. */
static float soft_mm(const struct touch *touch, const struct tip *tip)
{
    return touch->softening * clampf(tip->radius_mm - 2, 0, 7) * smoothstepf(0.8F, 1.25F, tip->water);
}

struct box touch_add(struct touch *touch, const struct dab *dab)
{
    struct vec2 pixel_mm = touch->params.pixel_mm;
    struct vec2 cell_mm = touch->params.cell_mm;
    int index = touch->count++;
    touch->dabs[index] = *dab;
    struct vec2 soft = touch->dabs[index].soft_mm =
        (struct vec2){soft_mm(touch, &dab->from), soft_mm(touch, &dab->to)};
    uint64_t owner_bit = UINT64_C(1) << dab->owner;
    touch->clear_owners = dab->to.dense + dab->to.light > 0 ? touch->clear_owners & ~owner_bit
                                                            : touch->clear_owners | owner_bit;
    if (!dab->is_wash)
        note_tiles(&touch->pixels, &touch->dabs[index], index, pixel_mm,
                   FOOTPRINT_RAGGED_MM + 1.5F * pixel_mm.x + SOFT_EDGE_REACH * fmaxf(soft.x, soft.y), true);
    bool is_dry = dab->from.water == 0 && dab->to.water == 0;
    note_tiles(&touch->cells, dab, index, cell_mm, cell_mm.x, false);
    return is_dry ? (struct box){0} : reach(dab, cell_mm.x, cell_mm);
}

static void run(const struct touch *touch, struct tile_set *tiles, struct tile_program program)
{
    glProgramUniform2ui(program.name, 1, (uint32_t)touch->clear_owners, touch->clear_owners >> 32);
    tile_set_run(tiles, program);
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
    run(touch, &touch->pixels, touch->stain_program);
    gpu_texture_store(lattice_flow(lattice), IMAGE_FLOW, GL_WRITE_ONLY);
    gpu_texture_store(&lattice->wash, IMAGE_WASH, GL_WRITE_ONLY);
    gpu_texture_store(&lattice->fixed_ink, IMAGE_FIXED, GL_WRITE_ONLY);
    glProgramUniform1ui(touch->pour_program.name, 0, touch->running_s);
    run(touch, &touch->cells, touch->pour_program);
    tile_set_empty(&touch->pixels);
    tile_set_empty(&touch->cells);
}
