#include "sim/copier.h"

#include <stdlib.h>
#include <string.h>

#include "gpu/buffer.h"
#include "util/alloc.h"

/* A Pi reads its GPU's memory uncached, so a larger batch would hold up a frame. */
#define BATCH_BYTES (256 << 10)
#define PATIENCE_NS (5 * NS_PER_S)

/* Where a layer lives on the GPU. */
struct home {
    const struct gpu_texture *texture; /* it gives the size; an unused layer's is zeroed */
    struct tile_set *changes;          /* layers may share it */
    const char *defines;               /* which part of copy_out.comp and copy_in.comp serves it */
};

static struct home home_of(struct sheet *sheet, enum layer layer)
{
    const struct home homes[LAYER_COUNT] = {
        [LAYER_CELLS] = {&sheet->lattice.fixed_ink, &sheet->uncopied.cells, ""},
        [LAYER_STAIN] = {&sheet->touch.stain, &sheet->uncopied.pixels, "#define WITH_PAIRS\n"},
        [LAYER_FLOATING] = {&sheet->floating, &sheet->uncopied_floating, "#define WITH_PAIRS\n"},
        [LAYER_SEALS] = {&sheet->seals.texture, &sheet->uncopied.pixels, "#define WITH_PAIRS\n"},
    };
    return homes[layer];
}

static int patches_across(const struct copier *copier, enum layer layer)
{
    return divide_up(copier->sizes[layer].width, COPY_PATCH);
}

static int patch_count(const struct copier *copier, enum layer layer)
{
    return patches_across(copier, layer) * divide_up(copier->sizes[layer].height, COPY_PATCH);
}

static struct box patch_box(const struct copier *copier, enum layer layer, int patch)
{
    int across = patches_across(copier, layer);
    return box_move((struct box){0, 0, COPY_PATCH, COPY_PATCH}, patch % across * COPY_PATCH,
                    patch / across * COPY_PATCH);
}

bool copier_init(struct copier *copier, struct sheet *sheet)
{
    *copier = (struct copier){.sheet = sheet};
    bool is_ready = true;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        struct home home = home_of(sheet, layer);
        copier->sizes[layer] = (struct grid_size){home.texture->width, home.texture->height};
        copier->waiting[layer] = alloc_zeroed(patch_count(copier, layer), sizeof(bool));
        if (!home.texture->name)
            continue;
        copier->out_programs[layer] = gpu_program_compute(&shader_copy_out_comp, home.defines);
        copier->in_programs[layer] = gpu_program_compute(&shader_copy_in_comp, home.defines);
        is_ready = is_ready && copier->out_programs[layer] && copier->in_programs[layer];
    }
    return is_ready;
}

void copier_finish(struct copier *copier)
{
    if (!copier->sheet)
        return;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        free(copier->waiting[layer]);
        glDeleteProgram(copier->out_programs[layer]);
        glDeleteProgram(copier->in_programs[layer]);
    }
    glDeleteSync(copier->batch.done);
    glDeleteBuffers(1, &copier->buffer);
    gpu_block_finish(&copier->params_block);
    *copier = (struct copier){0};
}

static void wait_on(struct copier *copier, enum layer layer, int patch)
{
    copier->waiting_count += !copier->waiting[layer][patch];
    copier->waiting[layer][patch] = true;
}

static GLintptr offset_in_batch(const struct plane *plane, int index)
{
    return (GLintptr)(sizeof(int32_t) + index * plane_patch_bytes(plane));
}

/* Takes the next waiting patches, all of one layer, and gives them a fresh buffer. */
static void fill_batch(struct copier *copier, const struct sheet_copy *copy, GLenum usage)
{
    struct batch *batch = &copier->batch;
    batch->count = 0;
    batch->serial = batch->serial % 1000000 + 1;
    for (int layer = 0; layer < LAYER_COUNT && !batch->count; layer++) {
        const struct plane *plane = &copy->planes[layer];
        int room = clampi((int)(BATCH_BYTES / plane_patch_bytes(plane)), 1, COPY_BATCH);
        batch->layer = layer;
        for (int patch = 0; patch < plane->patch_count && batch->count < room; patch++) {
            if (copier->waiting[layer][patch])
                batch->patches[batch->count++] = patch;
            copier->waiting[layer][patch] = false;
        }
    }
    copier->waiting_count -= batch->count;
    gpu_buffer_replace(&copier->buffer, BUFFER_COPY, NULL,
                       offset_in_batch(&copy->planes[batch->layer], batch->count), usage);
}

static void run_batch(struct copier *copier, const GLuint *programs)
{
    const struct batch *batch = &copier->batch;
    struct grid_size size = copier->sizes[batch->layer];
    struct copy_params params = {size.width, size.height, COPY_UNIT, .serial = batch->serial};
    for (int i = 0; i < batch->count; i++) {
        struct box box = patch_box(copier, batch->layer, batch->patches[i]);
        params.corners[i][0] = box.left;
        params.corners[i][1] = box.top;
    }
    gpu_block_write(&copier->params_block, BLOCK_PARAMS, &params, sizeof params);
    gpu_texture_sample(lattice_flow(&copier->sheet->lattice), SAMPLER_FLOW);
    glUseProgram(programs[batch->layer]);
    glDispatchCompute(COPY_PATCH / COPY_GROUP, COPY_PATCH / COPY_GROUP, batch->count);
}

static void restore_batch(struct copier *copier, const struct sheet_copy *copy)
{
    fill_batch(copier, copy, GL_STREAM_DRAW);
    const struct batch *batch = &copier->batch;
    const struct plane *plane = &copy->planes[batch->layer];
    struct sheet *sheet = copier->sheet;
    for (int i = 0; i < batch->count; i++) {
        glBufferSubData(GL_SHADER_STORAGE_BUFFER, offset_in_batch(plane, i),
                        (GLsizeiptr)plane_patch_bytes(plane), plane_patch(plane, batch->patches[i]));
        if (batch->layer == LAYER_CELLS && plane_patch_is_filled(plane, batch->patches[i]))
            wet_tiles_add(&sheet->wet, patch_box(copier, LAYER_CELLS, batch->patches[i]));
        if (batch->layer == LAYER_SEALS)
            tile_set_add(&sheet->seals.inked, patch_box(copier, LAYER_SEALS, batch->patches[i]));
    }
    gpu_texture_store(home_of(sheet, batch->layer).texture, IMAGE_COPIED, GL_WRITE_ONLY);
    if (batch->layer == LAYER_CELLS) {
        gpu_texture_store(lattice_flow(&sheet->lattice), IMAGE_FLOW, GL_WRITE_ONLY);
        gpu_texture_store(&sheet->lattice.wash, IMAGE_WASH, GL_WRITE_ONLY);
    }
    run_batch(copier, copier->in_programs);
}

void copier_forget_changes(struct copier *copier)
{
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        tile_set_empty(home_of(copier->sheet, layer).changes);
}

void copier_restore(struct copier *copier, const struct sheet_copy *copy)
{
    copier_forget_changes(copier);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        for (int patch = 0; patch < copy->planes[layer].patch_count; patch++) {
            if (!plane_patch_is_blank(&copy->planes[layer], patch))
                wait_on(copier, layer, patch);
        }
    }
    while (copier->waiting_count)
        restore_batch(copier, copy);
    gpu_barrier();
    tile_set_add_all(&copier->sheet->touched);
}

static void take_changes(struct copier *copier, enum layer layer)
{
    _Static_assert(COPY_PATCH % TILE == 0, "a tile lies in one patch");
    const struct tile_set *tiles = home_of(copier->sheet, layer).changes;
    int across = patches_across(copier, layer);
    for (int y = 0; tiles->has_any && y < copier->sizes[layer].height; y += TILE) {
        for (int x = 0; x < copier->sizes[layer].width; x += TILE) {
            if (tile_set_has(tiles, x / TILE, y / TILE))
                wait_on(copier, layer, y / COPY_PATCH * across + x / COPY_PATCH);
        }
    }
}

void copier_begin_round(struct copier *copier)
{
    sheet_lay_dabs(copier->sheet);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        take_changes(copier, layer);
    copier_forget_changes(copier);
}

bool copier_is_busy(const struct copier *copier)
{
    return copier->waiting_count || copier->batch.done;
}

static void send_batch(struct copier *copier, const struct sheet_copy *copy)
{
    fill_batch(copier, copy, GL_STREAM_READ);
    gpu_texture_sample(home_of(copier->sheet, copier->batch.layer).texture, SAMPLER_COPIED);
    run_batch(copier, copier->out_programs);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    copier->batch.done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

/* What a dying GPU hands back must not replace a good copy. */
static bool read_batch(struct copier *copier, struct sheet_copy *copy)
{
    const struct batch *batch = &copier->batch;
    const struct plane *plane = &copy->planes[batch->layer];
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, copier->buffer);
    const char *mapped =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, offset_in_batch(plane, batch->count), GL_MAP_READ_BIT);
    if (!mapped)
        return false;
    bool is_genuine = memcmp(mapped, &batch->serial, sizeof batch->serial) == 0;
    for (int i = 0; is_genuine && i < batch->count; i++) {
        uint16_t values[COPY_PATCH_POINTS * COPY_CHANNEL_LIMIT];
        memcpy(values, mapped + offset_in_batch(plane, i), plane_patch_bytes(plane));
        sheet_copy_put(copy, batch->layer, batch->patches[i], values);
    }
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    return is_genuine;
}

/* False if the batch is late, or failed. A failed one is left for the next round. */
static bool receive_batch(struct copier *copier, struct sheet_copy *copy, int64_t patience_ns)
{
    struct batch *batch = &copier->batch;
    if (glClientWaitSync(batch->done, GL_SYNC_FLUSH_COMMANDS_BIT, patience_ns) == GL_TIMEOUT_EXPIRED)
        return false;
    glDeleteSync(batch->done);
    batch->done = NULL;
    if (read_batch(copier, copy))
        return true;
    for (int i = 0; i < batch->count; i++)
        tile_set_add(home_of(copier->sheet, batch->layer).changes,
                     patch_box(copier, batch->layer, batch->patches[i]));
    return false;
}

static bool step(struct copier *copier, struct sheet_copy *copy, int64_t patience_ns)
{
    if (copier->batch.done && !receive_batch(copier, copy, patience_ns))
        return false;
    if (!copier->waiting_count)
        return true;
    send_batch(copier, copy);
    return copier->batch.done;
}

void copier_step(struct copier *copier, struct sheet_copy *copy)
{
    step(copier, copy, 0);
}

bool copier_catch_up(struct copier *copier, struct sheet_copy *copy)
{
    copier_begin_round(copier);
    while (copier_is_busy(copier)) {
        if (!step(copier, copy, PATIENCE_NS))
            return false;
    }
    return true;
}
