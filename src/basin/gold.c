#include "basin/gold.h"

#include <stdlib.h>

#include "util/alloc.h"

static const int most_flecks = 1536;

/* Leaf is shaken out in pinches, which the water draws into trails. */
static GLuint scatter(int count, const struct film_params *film, struct random random)
{
    const int pinch = 32;
    const float pinch_px = 0.04F * fmaxf(film->picture.x, film->picture.y);
    struct fleck *flecks = alloc_zeroed(count, sizeof *flecks);
    struct vec2 centre = {0};
    for (int i = 0; i < count; i++) {
        if (i % pinch == 0) {
            centre.x = random_between(&random, 0, film->picture.x);
            centre.y = random_between(&random, 0, film->picture.y);
        }
        struct vec2 way = vec2_heading(random_between(&random, -PI, PI));
        flecks[i].at = vec2_along(centre, way, pinch_px * random_bell(&random));
        flecks[i].angle = random_between(&random, 0, 2 * PI);
        flecks[i].size = 1;
    }
    GLuint buffer = pass_buffer(count * sizeof *flecks, flecks, GL_DYNAMIC_COPY);
    free(flecks);
    return buffer;
}

bool gold_init(struct gold *gold, const struct film_params *film, float amount, struct random random)
{
    *gold = (struct gold){.count = GROUP_SIZE * (int)ceilf(amount * most_flecks / GROUP_SIZE)};
    if (!gold->count)
        return true;
    gold->buffer = scatter(gold->count, film, random);
    glGenVertexArrays(1, &gold->vertices);
    glBindVertexArray(gold->vertices);
    glBindVertexBuffer(0, gold->buffer, 0, sizeof(struct fleck));
    glVertexBindingDivisor(0, 1);
    glEnableVertexAttribArray(0);
    glBindVertexArray(0);
    gold->move_program = gpu_program_compute(&shader_basin_gold_comp, "");
    gold->draw_program = gpu_program_draw(&shader_basin_gold_vert, &shader_basin_gold_frag);
    return gold->move_program && gold->draw_program;
}

void gold_finish(struct gold *gold)
{
    glDeleteVertexArrays(1, &gold->vertices);
    glDeleteBuffers(1, &gold->buffer);
    glDeleteProgram(gold->move_program);
    glDeleteProgram(gold->draw_program);
}

void gold_drift(const struct gold *gold, struct film *film)
{
    if (!gold->count)
        return;
    film_bind(film);
    pass_bind(BASIN_BUFFER_OUT, gold->buffer);
    glUseProgram(gold->move_program);
    pass_dispatch(gold->count, 1, GROUP_SIZE);
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
}

void gold_draw(const struct gold *gold, struct film *film, const struct gpu_texture *picture)
{
    if (!gold->count)
        return;
    film_bind(film);
    GLuint framebuffer = gpu_texture_framebuffer(picture);
    glViewport(0, 0, picture->width, picture->height);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(gold->vertices);
    glUseProgram(gold->draw_program);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, gold->count);
    glBindVertexArray(0);
    glDisable(GL_BLEND);
    glDeleteFramebuffers(1, &framebuffer);
}
