#include "basin/water.h"

bool water_init(struct water *water, const struct water_spec *spec)
{
    const float most_blur = 0.5F;
    float spread = 4 * spec->viscosity * spec->step_s;
    float reach = fmaxf(ceilf(sqrtf(spread / most_blur)), 1);
    *water = (struct water){
        .params = {.step_s = spec->step_s,
                   .kept = expf(-spec->drag * spec->step_s),
                   .blur = spread / (reach * reach),
                   .blur_reach = reach,
                   .fastest = spec->fastest},
        .advect_program =
            gpu_program_compute(&shader_basin_advect_comp, spec->swirls ? "#define WITH_SWIRL\n" : ""),
    };
    return solver_init(&water->solver, spec->width, spec->height) && water->advect_program;
}

void water_finish(struct water *water)
{
    solver_finish(&water->solver);
    gpu_block_finish(&water->params_block);
    glDeleteProgram(water->advect_program);
}

void water_tremble(struct water *water, struct random *random, float size, float speed)
{
    water->params.wave_count = TREMOR_WAVES;
    for (int i = 0; i < TREMOR_WAVES; i++) {
        float number = 2 * PI / size * powf(10, (i + random_between(random, 0, 1)) / TREMOR_WAVES);
        struct wave *wave = &water->params.waves[i];
        wave->number = vec2_scale(vec2_heading(random_between(random, -PI, PI)), number);
        wave->phase = random_between(random, -PI, PI);
        wave->stream = speed / number;
    }
}

void water_advect(struct water *water, const struct gpu_texture *wind, struct vec2 wind_gain)
{
    const struct gpu_texture *velocity = &water->solver.velocity;
    water->params.wind_gain = wind ? wind_gain : (struct vec2){0};
    gpu_block_write(&water->params_block, BLOCK_PARAMS, &water->params, sizeof water->params);
    water->params.wave_count = 0;
    gpu_texture_sample(velocity, BASIN_SAMPLER_VELOCITY);
    gpu_texture_sample(wind ? wind : velocity, BASIN_SAMPLER_WIND);
    pass_bind(BASIN_BUFFER_FACES, water->solver.faces);
    pass_run(water->advect_program, velocity->width, velocity->height);
}
