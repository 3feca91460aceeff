#include "gpu/tile_set.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/context.h"
#include "util/alloc.h"

#define NO_NOTE (-1)

enum {
    GROUP_LIMIT = 65535, /* along one side of a dispatch */
    PADDING_TILES = 32 * GROUP_ROWS,
};

static int words_of(const struct tile_set *set)
{
    return set->across * set->down * set->entry_words;
}

void tile_set_init(struct tile_set *set, int width, int height, bool with_notes)
{
    *set = (struct tile_set){
        .width = width,
        .height = height,
        .across = divide_up(width, PATCH * TILE),
        .down = divide_up(height, PATCH * TILE),
        .entry_words = with_notes ? 4 : 1,
    };
    set->patches = alloc_zeroed(words_of(set), sizeof *set->patches);
    set->list =
        alloc_zeroed(words_of(set) * PATCH * PATCH + PADDING_TILES * set->entry_words, sizeof *set->list);
}

void tile_set_finish(struct tile_set *set)
{
    glDeleteBuffers(1, &set->buffer);
    free(set->patches);
    free(set->list);
    *set = (struct tile_set){0};
}

static uint32_t *entry_at(const struct tile_set *set, int x, int y)
{
    return &set->patches[(y * set->across + x) * set->entry_words];
}

void tile_set_empty(struct tile_set *set)
{
    if (set->has_any)
        memset(set->patches, 0, sizeof *set->patches * words_of(set));
    set->has_any = false;
}

static void add_tiles(struct tile_set *set, uint32_t *entry, uint32_t tiles)
{
    if (!(tiles & ~*entry))
        return;
    *entry |= tiles;
    set->has_any = true;
    set->is_listed = false;
}

void tile_set_add_noted(struct tile_set *set, struct box box, int bit)
{
    box = box_clip(box, set->width, set->height);
    if (box_is_empty(box))
        return;
    struct box tiles = {box.left / TILE, box.top / TILE, divide_up(box.right, TILE),
                        divide_up(box.bottom, TILE)};
    for (int y = tiles.top / PATCH; y * PATCH < tiles.bottom; y++) {
        for (int x = tiles.left / PATCH; x * PATCH < tiles.right; x++) {
            struct box within = box_clip(box_move(tiles, -x * PATCH, -y * PATCH), PATCH, PATCH);
            add_tiles(set, entry_at(set, x, y),
                      PATCH_BITS(within.left, within.top, within.right, within.bottom));
            if (bit != NO_NOTE)
                add_tiles(set, entry_at(set, x, y) + 1 + bit / 32, 1U << bit % 32);
        }
    }
}

void tile_set_add(struct tile_set *set, struct box box)
{
    tile_set_add_noted(set, box, NO_NOTE);
}

void tile_set_add_all(struct tile_set *set)
{
    tile_set_add(set, (struct box){0, 0, set->width, set->height});
}

void tile_set_merge_entries(struct tile_set *set, const uint32_t *entries, int entry_words)
{
    for (int i = 0; i < set->across * set->down; i++)
        add_tiles(set, &set->patches[i * set->entry_words], entries[i * entry_words]);
}

void tile_set_merge(struct tile_set *set, const struct tile_set *other)
{
    if (other->has_any)
        tile_set_merge_entries(set, other->patches, other->entry_words);
}

bool tile_set_has(const struct tile_set *set, int x, int y)
{
    return *entry_at(set, x / PATCH, y / PATCH) >> (y % PATCH * PATCH + x % PATCH) & 1;
}

double tile_set_share(const struct tile_set *set)
{
    double tiles = 0;
    for (int i = 0; i < words_of(set); i += set->entry_words)
        tiles += __builtin_popcount(set->patches[i]);
    return tiles / (divide_up(set->width, TILE) * divide_up(set->height, TILE));
}

static uint32_t *list_patch(const struct tile_set *set, uint32_t *next, int x, int y)
{
    const uint32_t *entry = entry_at(set, x, y);
    for (uint32_t tiles = *entry; tiles; tiles &= tiles - 1) {
        int bit = __builtin_ctz(tiles);
        *next++ = (x * PATCH + bit % PATCH) | (y * PATCH + bit / PATCH) << 16;
        for (int word = 1; word < set->entry_words; word++)
            *next++ = entry[word];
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
    if (!set->buffer)
        glGenBuffers(1, &set->buffer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, set->buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)sizeof *next * (next - set->list), set->list,
                 GL_STREAM_DRAW);
    set->is_listed = true;
}

struct tile_program tile_program_create(const struct shader_source *source, const char *defines,
                                        bool must_walk)
{
    bool walks = must_walk || gpu_is_software();
    char all_defines[160];
    snprintf(all_defines, sizeof all_defines, "%s%s", defines, walks ? "#define WITH_LONG_WALK\n" : "");
    return (struct tile_program){gpu_program_compute(source, all_defines), walks};
}

void tile_set_run(struct tile_set *set, struct tile_program program)
{
    if (!set->has_any)
        return;
    if (!set->is_listed)
        upload_list(set);
    int groups = divide_up(set->listed, program.walks ? GROUP_ROWS : GROUP_ROWS / TILE);
    int across = divide_up(groups, GROUP_LIMIT);
    glUseProgram(program.name);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_TILES, set->buffer);
    glDispatchCompute(across, divide_up(groups, across), 1);
    gpu_barrier();
}
