/*
 * Aim: step and shade only where there is water, and never wait for the GPU to say where that is.
 *
 * Scheme: the front advances by at most one cell, on known ticks, and the CPU sees every dab. Every few ticks
 * the GPU marks the tiles within a margin of the water, and that census is read once its fence has passed.
 * With the dabs laid since, it holds all that can change until the front has used up the margin; if the next
 * census is late, the set grows by a tile instead. A tile that drops out has been stepped dry since the
 * census, so both buffers are equal there.
 *
 * Example: the front advances on even ticks, and the margin is 2. The census after tick 8 is read after
 * tick 9. It covers the advances of ticks 10 and 12, and the census after tick 12 replaces it before tick 14.
 */
#include "sim/wet_tiles.h"

#include <stdlib.h>

#include "gpu/buffer.h"
#include "util/alloc.h"

/* A display's flips keep the GPU far closer than this. It only holds back a headless render. */
static const int oldest_census_ticks = 8;

static void region_init(struct region *region, const struct model *model)
{
    tile_set_init(&region->cells, model->width, model->height, false);
    tile_set_init(&region->pixels, model->picture_width, model->picture_height, false);
}

static void region_finish(struct region *region)
{
    tile_set_finish(&region->cells);
    tile_set_finish(&region->pixels);
}

static void region_empty(struct region *region)
{
    tile_set_empty(&region->cells);
    tile_set_empty(&region->pixels);
}

struct box wet_tiles_pixels(const struct wet_tiles *wet, struct box cells)
{
    struct vec2 scale = {wet->params.picture.x / wet->params.lattice.x,
                         wet->params.picture.y / wet->params.lattice.y};
    cells = box_grow(cells, SHADE_REACH_CELLS);
    return box_around((struct vec2){cells.left, cells.top}, (struct vec2){cells.right, cells.bottom}, scale);
}

static void region_add(const struct wet_tiles *wet, struct region *region, struct box cells)
{
    int width = region->cells.width;
    int height = region->cells.height;
    int wraps_x = (int)wet->params.wraps.x;
    int wraps_y = (int)wet->params.wraps.y;
    for (int y = -wraps_y; y <= wraps_y; y++) {
        for (int x = -wraps_x; x <= wraps_x; x++) {
            struct box part = box_clip(box_move(cells, x * width, y * height), width, height);
            if (box_is_empty(part))
                continue;
            tile_set_add(&region->cells, part);
            tile_set_add(&region->pixels, wet_tiles_pixels(wet, part));
        }
    }
}

static GLsizeiptr census_bytes(const struct wet_tiles *wet)
{
    const struct tile_set *pixels = &wet->active.pixels;
    return (GLsizeiptr)sizeof(uint32_t) * (wet->params.first_picture_patch + pixels->across * pixels->down);
}

bool wet_tiles_init(struct wet_tiles *wet, const struct model *model)
{
    *wet = (struct wet_tiles){
        .params = {.lattice = {model->width, model->height},
                   .picture = {model->picture_width, model->picture_height},
                   .wraps = {model->edges_x == EDGE_PERIODIC, model->edges_y == EDGE_PERIODIC},
                   .margin = (CENSUS_EVERY_TICKS + 1) / model->ticks_per_advance},
        .program = tile_program_create(&shader_census_comp, "", (struct strip){1, TILE}),
    };
    region_init(&wet->active, model);
    region_init(&wet->poured, model);
    region_init(&wet->spare, model);
    wet->params.first_picture_patch = wet->active.cells.across * wet->active.cells.down;
    gpu_block_write(&wet->params_block, BLOCK_PARAMS, &wet->params, sizeof wet->params);
    wet->zeros = alloc_zeroed(1, census_bytes(wet));
    wet_tiles_forget(wet);
    return wet->program.name != 0;
}

void wet_tiles_finish(struct wet_tiles *wet)
{
    region_finish(&wet->active);
    region_finish(&wet->poured);
    region_finish(&wet->spare);
    free(wet->zeros);
    glDeleteSync(wet->census_done);
    glDeleteBuffers(1, &wet->census_buffer);
    gpu_block_finish(&wet->params_block);
    glDeleteProgram(wet->program.name);
}

static void drop_census(struct wet_tiles *wet)
{
    glDeleteSync(wet->census_done);
    wet->census_done = NULL;
}

void wet_tiles_forget(struct wet_tiles *wet)
{
    drop_census(wet);
    region_empty(&wet->active);
    wet->advances_covered = wet->params.margin;
    wet->census_age_ticks = CENSUS_EVERY_TICKS;
}

void wet_tiles_add(struct wet_tiles *wet, struct box cells)
{
    cells = box_clip(cells, wet->active.cells.width, wet->active.cells.height);
    if (box_is_empty(cells))
        return;
    region_add(wet, &wet->active, box_grow(cells, wet->advances_covered));
    region_add(wet, &wet->poured, box_grow(cells, wet->params.margin));
}

static void region_merge(struct region *region, const struct region *other)
{
    tile_set_merge(&region->cells, &other->cells);
    tile_set_merge(&region->pixels, &other->pixels);
}

static void grow_by_a_tile(struct wet_tiles *wet)
{
    const struct tile_set *active = &wet->active.cells;
    region_empty(&wet->spare);
    for (int y = 0; y < active->height; y += TILE) {
        for (int x = 0; x < active->width; x += TILE) {
            if (tile_set_has(active, x / TILE, y / TILE))
                region_add(wet, &wet->spare, box_grow((struct box){x, y, x + TILE, y + TILE}, TILE));
        }
    }
    region_merge(&wet->active, &wet->spare);
}

void wet_tiles_plan(struct wet_tiles *wet, bool advances)
{
    for (; wet->advances_covered < advances; wet->advances_covered += TILE)
        grow_by_a_tile(wet);
    wet->advances_covered -= advances;
}

static void take_census(struct wet_tiles *wet, const struct lattice *lattice)
{
    region_empty(&wet->poured);
    gpu_buffer_replace(&wet->census_buffer, BUFFER_CENSUS, wet->zeros, census_bytes(wet), GL_STREAM_READ);
    gpu_block_bind(&wet->params_block, BLOCK_PARAMS);
    gpu_texture_sample(lattice_flow(lattice), SAMPLER_FLOW);
    tile_set_run(&wet->active.cells, wet->program);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    wet->census_done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    wet->census_age_ticks = wet->census_age_advances = 0;
}

static void read_census(struct wet_tiles *wet)
{
    drop_census(wet);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, wet->census_buffer);
    const uint32_t *marked =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, census_bytes(wet), GL_MAP_READ_BIT);
    if (!marked)
        return;
    region_empty(&wet->active);
    tile_set_merge_patches(&wet->active.cells, marked);
    tile_set_merge_patches(&wet->active.pixels, marked + wet->params.first_picture_patch);
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    region_merge(&wet->active, &wet->poured);
    wet->advances_covered = wet->params.margin - wet->census_age_advances;
    /* A late census has been overtaken already, and the next must look at all the water. */
    wet_tiles_plan(wet, false);
}

static bool census_is_ready(const struct wet_tiles *wet)
{
    return wet->census_age_ticks >= oldest_census_ticks ||
           glClientWaitSync(wet->census_done, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

void wet_tiles_review(struct wet_tiles *wet, const struct lattice *lattice, bool advanced)
{
    wet->census_age_ticks++;
    wet->census_age_advances += advanced;
    if (wet->census_done && census_is_ready(wet))
        read_census(wet);
    if (!wet->active.cells.has_any)
        wet_tiles_forget(wet);
    else if (!wet->census_done && advanced && wet->census_age_ticks >= CENSUS_EVERY_TICKS)
        take_census(wet, lattice);
}
