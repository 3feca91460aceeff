#pragma once

#include <stdint.h>

#include "gpu/block.h"
#include "util/box.h"

/*
 * The tiles of a grid that a pass must visit. The CPU keeps the list, since an indirect dispatch stalls it on
 * the Pi. A set "with notes" also carries 96 bits for each tile, which shaders read beside its position.
 */
struct tile_set {
    int width, height;
    int tile_width, tile_height;
    int across, down;
    int entry_words;
    int count;
    int *places; /* for each tile, 1 + its place in the list, or 0 */
    uint32_t *list;
    bool uploaded;
    struct gpu_block block;
};

struct tile {
    int x, y;
};

void tile_set_init(struct tile_set *set, int width, int height, int tile_width, int tile_height,
                   bool with_notes);
void tile_set_finish(struct tile_set *set);

void tile_set_empty(struct tile_set *set);
void tile_set_add(struct tile_set *set, struct box box);
void tile_set_add_tile(struct tile_set *set, struct tile tile);
void tile_set_add_all(struct tile_set *set);
void tile_set_add_noted(struct tile_set *set, struct box box, int bit);

static inline struct tile tile_set_at(const struct tile_set *set, int place)
{
    uint32_t word = set->list[(size_t)place * set->entry_words];
    return (struct tile){(int)(word & 0xffff), (int)(word >> 16)};
}

/* Runs the current compute program on each tile. */
void tile_set_dispatch(struct tile_set *set, int groups_per_tile);
