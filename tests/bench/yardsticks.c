#include "yardsticks.h"

#include <stdlib.h>

#include "gpu/program.h"
#include "util/alloc.h"
#include "util/random.h"

extern const struct shader_source shader_baseline_flow_comp, shader_baseline_ink_comp, shader_copy_comp;

/* Zeros can run faster than real data. */
static void init_noisy(struct gpu_texture *texture, GLenum format, int width, int height, const float *noise)
{
    glGenTextures(1, &texture->name);
    *texture = (struct gpu_texture){texture->name, format, width, height};
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    GLenum layout = format == GL_R32F ? GL_RED : format == GL_RGBA32UI ? GL_RGBA_INTEGER : GL_RGBA;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, layout,
                    format == GL_RGBA32UI ? GL_UNSIGNED_INT : GL_FLOAT, noise);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void yardsticks_init(struct yardsticks *sticks, int width, int height)
{
    *sticks = (struct yardsticks){.flow_program = gpu_program_compute(&shader_baseline_flow_comp, ""),
                                  .ink_program = gpu_program_compute(&shader_baseline_ink_comp, ""),
                                  .copy_program = gpu_program_compute(&shader_copy_comp, "")};
    size_t count = (size_t)4 * width * height;
    float *noise = alloc_zeroed(count, sizeof *noise);
    struct random random = random_seeded(1, 1);
    for (size_t i = 0; i < count; i++)
        noise[i] = random_between(&random, 0.1F, 0.12F);
    for (int i = 0; i < 2; i++) {
        init_noisy(&sticks->axial[i], GL_RGBA32F, width, height, noise);
        init_noisy(&sticks->diagonal[i], GL_RGBA32F, width, height, noise);
        init_noisy(&sticks->resting[i], GL_R32F, width, height, noise);
        init_noisy(&sticks->copies[i], GL_RGBA32UI, width, height, noise);
        for (int ink = 0; ink < 2; ink++) {
            init_noisy(&sticks->inks[ink][i], GL_R32F, width, height, noise);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        }
    }
    init_noisy(&sticks->velocity, GL_RGBA16F, width, height, noise);
    init_noisy(&sticks->paper, GL_R32F, width, height, noise);
    free(noise);
}

void yardsticks_finish(struct yardsticks *sticks)
{
    for (int i = 0; i < 2; i++) {
        gpu_texture_finish(&sticks->axial[i]);
        gpu_texture_finish(&sticks->diagonal[i]);
        gpu_texture_finish(&sticks->resting[i]);
        gpu_texture_finish(&sticks->copies[i]);
        gpu_texture_finish(&sticks->inks[0][i]);
        gpu_texture_finish(&sticks->inks[1][i]);
    }
    gpu_texture_finish(&sticks->velocity);
    gpu_texture_finish(&sticks->paper);
    glDeleteProgram(sticks->flow_program);
    glDeleteProgram(sticks->ink_program);
    glDeleteProgram(sticks->copy_program);
}

static void bind_pair(const struct gpu_texture *pair, int current, int unit)
{
    gpu_texture_sample(&pair[current], unit);
    gpu_texture_store(&pair[!current], unit, GL_WRITE_ONLY);
}

static void run(GLuint program, const struct gpu_texture *over, int group_width)
{
    glUseProgram(program);
    glDispatchCompute(divide_up(over->width, group_width), divide_up(over->height, 8), 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

void yardsticks_baseline_step(struct yardsticks *sticks)
{
    bind_pair(sticks->axial, sticks->current, 0);
    bind_pair(sticks->diagonal, sticks->current, 1);
    bind_pair(sticks->resting, sticks->current, 2);
    gpu_texture_store(&sticks->velocity, 3, GL_WRITE_ONLY);
    run(sticks->flow_program, &sticks->paper, 8);
    gpu_texture_sample(&sticks->velocity, 1);
    gpu_texture_sample(&sticks->paper, 2);
    for (int ink = 0; ink < 2; ink++) {
        bind_pair(sticks->inks[ink], sticks->current, 0);
        run(sticks->ink_program, &sticks->paper, 8);
    }
    sticks->current = !sticks->current;
}

void yardsticks_copy_step(struct yardsticks *sticks)
{
    bind_pair(sticks->copies, sticks->current, 0);
    run(sticks->copy_program, &sticks->paper, 16);
    sticks->current = !sticks->current;
}
