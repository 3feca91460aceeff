/*
 * Aim: step only where there is water, and never wait for the GPU to say where that is.
 *
 * Scheme: a front gains at most one cell a tick, and the CPU sees every dab. So a census of wet cells that is
 * n ticks old, plus the dabs since, grown by n + 1 cells, holds every cell that the next tick can change. The
 * GPU takes a census every few ticks, and it is read once its fence has passed. By then a tile that it found
 * dry has been stepped again, so both buffers are equal there and the tile can simply be left out.
 *
 * Example: the census after tick 8 finds water in columns 3 to 13 of a tile. It is read after tick 10. Tick
 * 11 covers columns 0 to 16, so the tile to the right is stepped and the one to the left is not.
 */
#include "sim/wet_tiles.h"

#include <stdlib.h>
#include <string.h>

#include "gpu/program.h"
#include "util/alloc.h"

enum {
    CENSUS_EVERY_TICKS = 4,
    CENSUS_YOUNGEST_TICKS = 1,
    /* A display's flips keep the GPU far closer than this. It only holds back a headless render. */
    CENSUS_OLDEST_TICKS = 12,
};

static size_t census_bytes(const struct wet_tiles *wet)
{
    return sizeof *wet->lines * wet->held.across * wet->held.down;
}

bool wet_tiles_init(struct wet_tiles *wet, const struct lattice_spec *spec)
{
    *wet = (struct wet_tiles){
        .wraps_x = spec->edges_x == EDGE_PERIODIC,
        .wraps_y = spec->edges_y == EDGE_PERIODIC,
        .census_program = gpu_program_compute(&shader_census_comp, ""),
    };
    tile_set_init(&wet->stepped, spec->width, spec->height, TILE_WIDTH, TILE_HEIGHT, false);
    tile_set_init(&wet->held, spec->width, spec->height, TILE_WIDTH, TILE_HEIGHT, false);
    wet->lines = alloc_zeroed(1, census_bytes(wet));
    wet->poured_lines = alloc_zeroed(1, census_bytes(wet));
    glGenBuffers(1, &wet->census_buffer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, wet->census_buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)census_bytes(wet), NULL, GL_STREAM_READ);
    return wet->census_program != 0;
}

void wet_tiles_finish(struct wet_tiles *wet)
{
    tile_set_finish(&wet->stepped);
    tile_set_finish(&wet->held);
    free(wet->lines);
    free(wet->poured_lines);
    glDeleteSync(wet->census_done);
    glDeleteBuffers(1, &wet->census_buffer);
    glDeleteProgram(wet->census_program);
}

static void drop_census(struct wet_tiles *wet)
{
    glDeleteSync(wet->census_done);
    wet->census_done = NULL;
}

void wet_tiles_forget(struct wet_tiles *wet)
{
    drop_census(wet);
    tile_set_empty(&wet->stepped);
    tile_set_empty(&wet->held);
    memset(wet->lines, 0, census_bytes(wet));
    wet->known_age = wet->census_age = 0;
}

static uint32_t bits_between(int first, int end, int count)
{
    return (1U << clampi(end, 0, count)) - (1U << clampi(first, 0, count));
}

void wet_tiles_add(struct wet_tiles *wet, struct box cells)
{
    cells = box_clip(cells, wet->held.width, wet->held.height);
    if (box_is_empty(cells))
        return;
    tile_set_add(&wet->held, cells);
    for (int y = cells.top / TILE_HEIGHT; y * TILE_HEIGHT < cells.bottom; y++) {
        for (int x = cells.left / TILE_WIDTH; x * TILE_WIDTH < cells.right; x++) {
            struct box within = box_move(cells, -x * TILE_WIDTH, -y * TILE_HEIGHT);
            uint32_t lines = bits_between(within.left, within.right, TILE_WIDTH) |
                             bits_between(within.top, within.bottom, TILE_HEIGHT) << TILE_WIDTH;
            wet->lines[y * wet->held.across + x] |= lines;
            wet->poured_lines[y * wet->held.across + x] |= lines;
        }
    }
}

static struct box wet_box(const struct wet_tiles *wet, struct tile tile)
{
    uint32_t lines = wet->lines[tile.y * wet->held.across + tile.x];
    uint32_t columns = lines & ((1U << TILE_WIDTH) - 1);
    uint32_t rows = lines >> TILE_WIDTH;
    struct box within = {__builtin_ctz(columns), __builtin_ctz(rows), 32 - __builtin_clz(columns),
                         32 - __builtin_clz(rows)};
    return box_move(within, tile.x * TILE_WIDTH, tile.y * TILE_HEIGHT);
}

void wet_tiles_plan(struct wet_tiles *wet, change_handler *handler, void *context)
{
    int width = wet->held.width;
    int height = wet->held.height;
    tile_set_empty(&wet->stepped);
    for (int place = 0; place < wet->held.count; place++) {
        struct box reach = box_grow(wet_box(wet, tile_set_at(&wet->held, place)), wet->known_age + 1);
        for (int y = -wet->wraps_y; y <= wet->wraps_y; y++) {
            for (int x = -wet->wraps_x; x <= wet->wraps_x; x++) {
                struct box cells = box_clip(box_move(reach, x * width, y * height), width, height);
                if (box_is_empty(cells))
                    continue;
                tile_set_add(&wet->stepped, cells);
                handler(context, cells);
            }
        }
    }
}

static void take_census(struct wet_tiles *wet, const struct lattice *lattice)
{
    memset(wet->poured_lines, 0, census_bytes(wet));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_CENSUS, wet->census_buffer);
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)census_bytes(wet), wet->poured_lines);
    glUseProgram(wet->census_program);
    gpu_block_bind(&lattice->params, BLOCK_PARAMS);
    gpu_texture_sample(lattice_flow(lattice), SAMPLER_FLOW);
    tile_set_dispatch(&wet->stepped, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    wet->census_done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    wet->census_age = 0;
}

static void read_census(struct wet_tiles *wet)
{
    drop_census(wet);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, wet->census_buffer);
    const uint32_t *counted =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)census_bytes(wet), GL_MAP_READ_BIT);
    if (!counted)
        return;
    tile_set_empty(&wet->held);
    for (int place = 0; place < wet->stepped.count; place++) {
        struct tile tile = tile_set_at(&wet->stepped, place);
        int index = tile.y * wet->held.across + tile.x;
        wet->lines[index] = counted[index] | wet->poured_lines[index];
        if (wet->lines[index])
            tile_set_add_tile(&wet->held, tile);
    }
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    wet->known_age = wet->census_age;
}

static bool census_is_due_in(const struct wet_tiles *wet)
{
    if (wet->census_age < CENSUS_YOUNGEST_TICKS)
        return false;
    return wet->census_age >= CENSUS_OLDEST_TICKS ||
           glClientWaitSync(wet->census_done, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

void wet_tiles_review(struct wet_tiles *wet, const struct lattice *lattice)
{
    wet->known_age++;
    wet->census_age++;
    if (wet->census_done && census_is_due_in(wet))
        read_census(wet);
    if (wet_tiles_are_none(wet))
        wet_tiles_forget(wet);
    else if (!wet->census_done && wet->census_age >= CENSUS_EVERY_TICKS)
        take_census(wet, lattice);
}
