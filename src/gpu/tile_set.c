#include "gpu/tile_set.h"

#include <stdlib.h>
#include <string.h>

#include "shaders/layout.h"
#include "util/alloc.h"

#define NO_NOTE (-1)

/* The shader's block is always full size, so buffers are whole multiples of it. */
static size_t padded_words(int words)
{
    return (size_t)divide_up(words, TILE_LIST_WORDS) * TILE_LIST_WORDS;
}

void tile_set_init(struct tile_set *set, int width, int height, int tile_width, int tile_height,
                   bool with_notes)
{
    *set = (struct tile_set){
        .width = width,
        .height = height,
        .tile_width = tile_width,
        .tile_height = tile_height,
        .across = divide_up(width, tile_width),
        .down = divide_up(height, tile_height),
        .entry_words = with_notes ? 4 : 1,
    };
    set->places = alloc_zeroed((size_t)set->across * set->down, sizeof *set->places);
    set->list = alloc_zeroed(padded_words(set->across * set->down * set->entry_words), sizeof *set->list);
}

void tile_set_finish(struct tile_set *set)
{
    gpu_block_finish(&set->block);
    free(set->places);
    free(set->list);
    *set = (struct tile_set){0};
}

static uint32_t *entry_at(const struct tile_set *set, int place)
{
    return &set->list[(size_t)place * set->entry_words];
}

void tile_set_empty(struct tile_set *set)
{
    for (int place = 0; place < set->count; place++) {
        struct tile tile = tile_set_at(set, place);
        set->places[tile.y * set->across + tile.x] = 0;
    }
    memset(set->list, 0, sizeof *set->list * set->count * set->entry_words);
    set->count = 0;
}

void tile_set_add_tile(struct tile_set *set, struct tile tile)
{
    int *place = &set->places[tile.y * set->across + tile.x];
    if (*place)
        return;
    *entry_at(set, set->count) = (uint32_t)tile.x | (uint32_t)tile.y << 16;
    *place = ++set->count;
    set->uploaded = false;
}

void tile_set_add_noted(struct tile_set *set, struct box box, int bit)
{
    box = box_clip(box, set->width, set->height);
    if (box_is_empty(box))
        return;
    set->uploaded = false;
    int first_x = box.left / set->tile_width;
    for (int y = box.top / set->tile_height; y * set->tile_height < box.bottom; y++) {
        for (int x = first_x; x * set->tile_width < box.right; x++) {
            tile_set_add_tile(set, (struct tile){x, y});
            if (bit != NO_NOTE)
                entry_at(set, set->places[y * set->across + x] - 1)[1 + bit / 32] |= 1U << bit % 32;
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

void tile_set_dispatch(struct tile_set *set, int groups_per_tile)
{
    const GLsizeiptr word = sizeof *set->list;
    if (set->count && !set->uploaded) {
        gpu_block_write(&set->block, BLOCK_TILES, set->list,
                        padded_words(set->count * set->entry_words) * word);
        set->uploaded = true;
    }
    int batch = TILE_LIST_WORDS / set->entry_words;
    for (int first = 0; first < set->count; first += batch) {
        glBindBufferRange(GL_UNIFORM_BUFFER, BLOCK_TILES, set->block.name, word * first * set->entry_words,
                          word * TILE_LIST_WORDS);
        glDispatchCompute(groups_per_tile, clampi(set->count - first, 0, batch), 1);
    }
}
