#include "cells.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/context.h"
#include "util/alloc.h"

int run_on_gpu(const struct CMUnitTest *tests, size_t count)
{
    struct gpu_context gpu;
    if (!gpu_context_init_headless(&gpu)) {
        puts("skipped: there is no GLES 3.1 driver");
        return 77;
    }
    printf("on %s\n", gpu_renderer_name());
    int failures = _cmocka_run_group_tests("gpu", tests, count, NULL, NULL);
    GLenum error = glGetError();
    if (error)
        printf("GL error %#x\n", error);
    gpu_context_finish(&gpu);
    return failures || error;
}

void check_between(const char *name, double value, double low, double high, const char *file, int line)
{
    print_message("    %s = %.5g, in %.5g to %.5g\n", name, value, low, high);
    _assert_true(value >= low && value <= high, name, file, line);
}

static uint32_t *read_words(const struct gpu_texture *texture)
{
    uint32_t *words = alloc_zeroed((size_t)texture->width * texture->height, 4 * sizeof *words);
    gpu_texture_read(texture, words);
    return words;
}

struct cells cells_read(const struct lattice *lattice)
{
    const double momentum_unit = WATER_QUANTA * MOMENTUM_QUANTA;
    struct cells cells = {lattice->width, lattice->height,
                          alloc_zeroed((size_t)lattice->width * lattice->height, sizeof *cells.at)};
    uint32_t *flow = read_words(lattice_flow(lattice));
    uint32_t *fixed = read_words(&lattice->fixed_ink);
    for (int i = 0; i < cells.width * cells.height; i++) {
        const uint32_t *texel = &flow[4 * (i + i / cells.width)];
        cells.at[i] = (struct cell){
            .rho = (double)(texel[0] & ((1U << RHO_BITS) - 1)) / WATER_QUANTA,
            .surface = (double)(texel[0] >> RHO_BITS) / WATER_QUANTA,
            .momentum_x = (int16_t)texel[1] / momentum_unit,
            .momentum_y = (int16_t)(texel[1] >> 16) / momentum_unit,
            .dense = (double)(texel[2] & 0xffff) / INK_QUANTA,
            .light = (double)(texel[2] >> 16) / INK_QUANTA,
            .fixed_dense = (double)fixed[4 * i] / INK_QUANTA,
            .fixed_light = (double)fixed[4 * i + 1] / INK_QUANTA,
            .owner = (int)(texel[3] >> OWNER_SHIFT),
        };
    }
    free(flow);
    free(fixed);
    return cells;
}

static uint32_t pair(double low, double high, double unit)
{
    return (uint16_t)lround(low * unit) | (uint32_t)(uint16_t)lround(high * unit) << 16;
}

void cells_write(const struct lattice *lattice, const struct cells *cells)
{
    uint32_t *flow = read_words(lattice_flow(lattice));
    for (int i = 0; i < cells->width * cells->height; i++) {
        const struct cell *cell = &cells->at[i];
        uint32_t *texel = &flow[4 * (i + i / cells->width)];
        texel[0] = lround(cell->rho * WATER_QUANTA) | lround(cell->surface * WATER_QUANTA) << RHO_BITS;
        texel[1] = pair(cell->momentum_x, cell->momentum_y, WATER_QUANTA * MOMENTUM_QUANTA);
        texel[2] = pair(cell->dense, cell->light, INK_QUANTA);
        texel[3] = (texel[3] & ((1U << OWNER_SHIFT) - 1)) | (uint32_t)(texel[0] != 0) << OWNER_SHIFT;
    }
    gpu_texture_write(lattice_flow(lattice), flow);
    free(flow);
}

struct cell cells_total(const struct lattice *lattice)
{
    struct cells cells = cells_read(lattice);
    struct cell total = {0};
    for (const struct cell *cell = cells.at; cell < cells.at + cells.width * cells.height; cell++) {
        total.rho += cell->rho;
        total.surface += cell->surface;
        total.dense += cell->dense;
        total.light += cell->light;
        total.fixed_dense += cell->fixed_dense;
        total.fixed_light += cell->fixed_light;
    }
    free(cells.at);
    return total;
}

bool textures_match(const struct gpu_texture *a, const struct gpu_texture *b)
{
    uint32_t *first = read_words(a);
    uint32_t *second = read_words(b);
    bool match = memcmp(first, second, 4 * sizeof *first * a->width * a->height) == 0;
    free(first);
    free(second);
    return match;
}

void plain_init(struct plain *plain, struct lattice_spec spec, uint16_t pore)
{
    uint16_t *pores = alloc_zeroed((size_t)spec.width * spec.height, sizeof *pores);
    for (int i = 0; i < spec.width * spec.height; i++)
        pores[i] = pore;
    spec.pores = pores;
    plain->ticks = 0;
    assert_true(lattice_init(&plain->lattice, &spec));
    free(pores);
    tile_set_init(&plain->tiles, spec.width, spec.height, false);
    tile_set_add_all(&plain->tiles);
}

void plain_finish(struct plain *plain)
{
    lattice_finish(&plain->lattice);
    tile_set_finish(&plain->tiles);
}

void plain_run(struct plain *plain, int ticks, int steps_per_tick)
{
    for (int i = 0; i < ticks; i++)
        lattice_tick(&plain->lattice, &plain->tiles, (struct tick){++plain->ticks, steps_per_tick, true});
}
