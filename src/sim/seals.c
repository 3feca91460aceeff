#include "sim/seals.h"

bool seals_init(struct seals *seals, const struct model *model)
{
    *seals = (struct seals){.program = tile_program_create(&shader_seal_comp, "", (struct strip){1, 1})};
    gpu_texture_init(&seals->texture, GL_R32UI, model->picture_width, model->picture_height);
    gpu_texture_zero(&seals->texture);
    gpu_texture_init(&seals->face_texture, GL_R8, SEAL_FACE_SIZE, SEAL_FACE_SIZE);
    gpu_block_reserve(&seals->params);
    tile_set_init(&seals->inked, model->picture_width, model->picture_height, false);
    tile_set_init(&seals->pressed, model->picture_width, model->picture_height, false);
    return seals->program.name != 0;
}

void seals_finish(struct seals *seals)
{
    gpu_texture_finish(&seals->texture);
    gpu_texture_finish(&seals->face_texture);
    tile_set_finish(&seals->inked);
    tile_set_finish(&seals->pressed);
    gpu_block_finish(&seals->params);
    glDeleteProgram(seals->program.name);
}

void seals_carve(struct seals *seals, const struct seal_face *face)
{
    seals->face = *face;
    gpu_texture_write(&seals->face_texture, face->relief);
}

void seals_press(struct seals *seals, struct impression impression, const struct touch *touch,
                 const struct gpu_texture *paper)
{
    struct random *random = &impression.random;
    /* No hand sets a seal down quite square, or presses it evenly. */
    float turn = radians(impression.turn_deg + 0.8F * random_bell(random));
    struct seal_params params = {
        .pixel_mm = touch->params.pixel_mm,
        .centre_mm = impression.centre_mm,
        .across = vec2_scale(vec2_heading(turn), 1 / impression.side_mm),
        .running_s = touch->running_s,
    };
    params.lean = vec2_scale(vec2_heading(random_between(random, 0, 2 * PI)), 0.45F);
    params.noise_seed = random_between(random, 0, 1);
    float reach_mm = 0.52F * impression.side_mm * (fabsf(cosf(turn)) + fabsf(sinf(turn)));
    tile_set_empty(&seals->pressed);
    tile_set_add(&seals->pressed, box_near(impression.centre_mm, reach_mm, params.pixel_mm));
    tile_set_merge(&seals->inked, &seals->pressed);

    gpu_block_write(&seals->params, BLOCK_PARAMS, &params, sizeof params);
    gpu_texture_sample(paper, SAMPLER_PAPER);
    gpu_texture_sample(&touch->noise, SAMPLER_NOISE);
    gpu_texture_sample(&seals->face_texture, SAMPLER_SEAL_FACE);
    gpu_texture_store(&seals->texture, IMAGE_STAIN, GL_READ_WRITE);
    tile_set_run(&seals->pressed, seals->program);
}

void seals_clear(struct seals *seals)
{
    gpu_texture_zero(&seals->texture);
    tile_set_empty(&seals->inked);
}
