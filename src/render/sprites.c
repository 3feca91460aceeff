#include "render/sprites.h"

#include "gpu/program.h"

bool sprites_init(struct sprites *sprites, int atlas_side)
{
    *sprites = (struct sprites){.program = gpu_program_draw(&shader_sprite_vert, &shader_sprite_frag)};
    gpu_texture_init(&sprites->atlas, GL_RGBA8, atlas_side, atlas_side);
    return sprites->program != 0;
}

void sprites_finish(struct sprites *sprites)
{
    gpu_texture_finish(&sprites->atlas);
    gpu_block_finish(&sprites->block);
    glDeleteProgram(sprites->program);
    *sprites = (struct sprites){0};
}

void sprites_add(struct sprites *sprites, struct sprite sprite)
{
    if (sprites->count < SPRITE_LIMIT)
        sprites->list[sprites->count++] = sprite;
}

static struct vec2 to_clip(const struct output *output, struct vec2 sheet_mm, struct vec2 at_mm)
{
    struct affine to_sheet = output_to_sheet(output, sheet_mm);
    struct vec2 share = output_place_of(&to_sheet, at_mm);
    return (struct vec2){2 * share.x - 1, output->framebuffer ? 2 * share.y - 1 : 1 - 2 * share.y};
}

/* Its edge runs through the middles of the outer texels, so that no neighbour in the atlas shows. */
static struct placed_sprite place(const struct sprite *sprite, float atlas_side, const struct output *output,
                                  struct vec2 sheet_mm)
{
    struct vec2 across_mm = vec2_scale(sprite->right, sprite->side_mm);
    struct vec2 down_mm = {-across_mm.y, across_mm.x};
    struct vec2 corner_mm = vec2_along(sprite->centre_mm, vec2_add(across_mm, down_mm), -0.5F);
    struct vec2 corner = to_clip(output, sheet_mm, corner_mm);
    float side = (sprite->source.right - sprite->source.left - 1) / atlas_side;
    return (struct placed_sprite){
        .corner = corner,
        .across = vec2_sub(to_clip(output, sheet_mm, vec2_add(corner_mm, across_mm)), corner),
        .down = vec2_sub(to_clip(output, sheet_mm, vec2_add(corner_mm, down_mm)), corner),
        .source = {(sprite->source.left + 0.5F) / atlas_side, (sprite->source.top + 0.5F) / atlas_side},
        .source_size = {side, side},
        .opacity = sprite->opacity,
        .revealed = sprite->revealed,
    };
}

void sprites_draw(struct sprites *sprites, const struct output *output, struct vec2 sheet_mm)
{
    struct placed_sprite placed[SPRITE_LIMIT] = {0};
    for (int i = 0; i < sprites->count; i++)
        placed[i] = place(&sprites->list[i], sprites->atlas.width, output, sheet_mm);
    glBindFramebuffer(GL_FRAMEBUFFER, output->framebuffer);
    glViewport(0, 0, output->width_px, output->height_px);
    glUseProgram(sprites->program);
    gpu_block_write(&sprites->block, BLOCK_PARAMS, placed, sizeof placed);
    gpu_texture_sample(&sprites->atlas, SAMPLER_PICTURE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, 6 * sprites->count);
    glDisable(GL_BLEND);
    sprites->count = 0;
}
