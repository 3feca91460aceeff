#include "gpu/tile_set.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/buffer.h"
#include "util/alloc.h"

enum {
    GROUP_LIMIT = 65535, /* along one side of a dispatch */
    PADDING_TILES = 2 * GROUP_SIZE,
};

static int patch_count(const struct tile_set *set)
{
    return set->across * set->down;
}

void tile_set_init(struct tile_set *set, int width, int height, bool with_notes)
{
    *set = (struct tile_set){
        .width = width,
        .height = height,
        .across = divide_up(width, PATCH * TILE),
        .down = divide_up(height, PATCH * TILE),
        .entry_words = with_notes ? 1 + NOTE_WORDS : 1,
    };
    glGenBuffers(1, &set->buffer); /* so that a steady frame never adds to the count of GL objects */
    size_t tiles = (size_t)patch_count(set) * PATCH * PATCH;
    set->patches = alloc_zeroed(patch_count(set), sizeof *set->patches);
    set->notes = with_notes ? alloc_zeroed(tiles, sizeof *set->notes) : NULL;
    set->list = alloc_zeroed((tiles + PADDING_TILES) * set->entry_words, sizeof *set->list);
}

void tile_set_finish(struct tile_set *set)
{
    glDeleteBuffers(1, &set->buffer);
    free(set->patches);
    free(set->notes);
    free(set->list);
    *set = (struct tile_set){0};
}

void tile_set_empty(struct tile_set *set)
{
    if (set->has_any)
        memset(set->patches, 0, sizeof *set->patches * patch_count(set));
    set->has_any = false;
}

static void add_tiles(struct tile_set *set, int patch, uint32_t tiles)
{
    if (!(tiles & ~set->patches[patch]))
        return;
    set->patches[patch] |= tiles;
    set->has_any = true;
    set->is_listed = false;
}

void tile_set_add(struct tile_set *set, struct box box)
{
    struct box tiles = tile_set_tiles_in(set, box);
    for (int y = tiles.top / PATCH; y * PATCH < tiles.bottom; y++) {
        for (int x = tiles.left / PATCH; x * PATCH < tiles.right; x++) {
            struct box within = box_clip(box_move(tiles, -x * PATCH, -y * PATCH), PATCH, PATCH);
            add_tiles(set, y * set->across + x,
                      PATCH_BITS(within.left, within.top, within.right, within.bottom));
        }
    }
}

struct box tile_set_tiles_in(const struct tile_set *set, struct box box)
{
    box = box_clip(box, set->width, set->height);
    if (box_is_empty(box))
        return (struct box){0};
    return (struct box){box.left / TILE, box.top / TILE, divide_up(box.right, TILE),
                        divide_up(box.bottom, TILE)};
}

void tile_set_add_noted(struct tile_set *set, unsigned x, unsigned y, unsigned note)
{
    size_t patch = y / PATCH * set->across + x / PATCH;
    unsigned bit = y % PATCH * PATCH + x % PATCH;
    uint32_t *notes = set->notes[patch * PATCH * PATCH + bit];
    if (!(set->patches[patch] >> bit & 1))
        memset(notes, 0, sizeof *set->notes);
    notes[note / 32] |= 1U << note % 32;
    set->patches[patch] |= 1U << bit;
    set->has_any = true;
    set->is_listed = false;
}

void tile_set_add_all(struct tile_set *set)
{
    tile_set_add(set, (struct box){0, 0, set->width, set->height});
}

/* It has no branch, so that the compiler takes several patches at once. */
void tile_set_merge_patches(struct tile_set *set, const uint32_t *restrict patches)
{
    uint32_t *restrict own = set->patches;
    uint32_t added = 0;
    for (int i = 0, count = patch_count(set); i < count; i++) {
        added |= patches[i] & ~own[i];
        own[i] |= patches[i];
    }
    set->has_any |= added != 0;
    set->is_listed &= added == 0;
}

void tile_set_merge(struct tile_set *set, const struct tile_set *other)
{
    if (other->has_any)
        tile_set_merge_patches(set, other->patches);
}

void tile_set_intersect(struct tile_set *set, const struct tile_set *a, const struct tile_set *b)
{
    tile_set_empty(set);
    for (int i = 0; a->has_any && b->has_any && i < patch_count(set); i++)
        add_tiles(set, i, a->patches[i] & b->patches[i]);
}

void tile_set_drop_patch(struct tile_set *set, int patch)
{
    set->patches[patch] = 0;
    set->is_listed = false;
}

bool tile_set_has(const struct tile_set *set, int x, int y)
{
    return set->patches[y / PATCH * set->across + x / PATCH] >> (y % PATCH * PATCH + x % PATCH) & 1;
}

double tile_set_share(const struct tile_set *set)
{
    double tiles = 0;
    for (int i = 0; i < patch_count(set); i++)
        tiles += __builtin_popcount(set->patches[i]);
    return tiles / (divide_up(set->width, TILE) * divide_up(set->height, TILE));
}

static uint32_t *list_patch(const struct tile_set *set, uint32_t *restrict next, int x, int y)
{
    const int patch = y * set->across + x;
    const uint32_t corner = x * PATCH | y * PATCH << 16;
    for (uint32_t tiles = set->patches[patch]; tiles; tiles &= tiles - 1) {
        unsigned bit = __builtin_ctz(tiles);
        *next++ = corner + (bit % PATCH | bit / PATCH << 16);
        if (set->notes)
            next = mempcpy(next, set->notes[patch * PATCH * PATCH + bit], sizeof *set->notes);
    }
    return next;
}

static void upload_list(struct tile_set *set)
{
    const uint32_t beyond_the_grid = 0xffff;
    uint32_t *next = set->list;
    for (int y = 0; y < set->down; y++) {
        for (int x = 0; x < set->across; x++)
            next = list_patch(set, next, x, y);
    }
    set->listed = (int)(next - set->list) / set->entry_words;
    for (int i = 0; i < PADDING_TILES; i++, next += set->entry_words)
        *next = beyond_the_grid;
    gpu_buffer_replace(&set->buffer, BUFFER_TILES, set->list, sizeof *next * (next - set->list),
                       GL_STREAM_DRAW);
    set->is_listed = true;
}

struct tile_program tile_program_create(const struct shader_source *source, const char *defines,
                                        struct strip strip)
{
    char all_defines[160];
    snprintf(all_defines, sizeof all_defines, "%s#define COLUMNS %d\n#define ROWS %d\n", defines,
             strip.columns, strip.rows);
    return (struct tile_program){gpu_program_compute(source, all_defines),
                                 GROUP_SIZE * strip.columns * strip.rows / (TILE * TILE)};
}

void tile_set_run(struct tile_set *set, struct tile_program program)
{
    if (!set->has_any)
        return;
    if (!set->is_listed)
        upload_list(set);
    int groups = divide_up(set->listed, program.group_tiles);
    int across = divide_up(groups, GROUP_LIMIT);
    glUseProgram(program.name);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_TILES, set->buffer);
    glDispatchCompute(across, divide_up(groups, across), 1);
    gpu_barrier();
}
