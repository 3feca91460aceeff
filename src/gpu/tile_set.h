#pragma once

#include <stdint.h>

#include "gpu/program.h"
#include "shaders/layout.h"
#include "util/box.h"

#define NOTE_WORDS 3

/*
 * The tiles of a grid that a pass must visit. The CPU keeps the list, since an indirect dispatch stalls it on
 * the Pi. A set "with notes" also carries 96 bits for each tile, which shaders read beside it.
 */
struct tile_set {
    int width, height;
    int across, down; /* in patches */
    int entry_words;
    uint32_t *patches; /* a bit for each tile */
    uint32_t (*notes)[NOTE_WORDS];
    bool has_any;
    bool is_listed; /* whether the GPU's list is current */
    int listed;
    uint32_t *list;
    GLuint buffer;
};

void tile_set_init(struct tile_set *set, int width, int height, bool with_notes);
void tile_set_finish(struct tile_set *set);

void tile_set_empty(struct tile_set *set);
void tile_set_add(struct tile_set *set, struct box box);
void tile_set_add_all(struct tile_set *set);

/* From a set of the same grid, or from patches laid out as its are. */
void tile_set_merge(struct tile_set *set, const struct tile_set *other);
void tile_set_merge_patches(struct tile_set *set, const uint32_t *patches);

/* Becomes what two sets of the same grid share. */
void tile_set_intersect(struct tile_set *set, const struct tile_set *a, const struct tile_set *b);

/* It leaves `has_any` alone. */
void tile_set_drop_patch(struct tile_set *set, int patch);

/* These count in tiles. */
struct box tile_set_tiles_in(const struct tile_set *set, struct box box);
void tile_set_add_noted(struct tile_set *set, unsigned x, unsigned y, unsigned note);
bool tile_set_has(const struct tile_set *set, int x, int y);
double tile_set_share(const struct tile_set *set);

/* A compute program that includes tiles.glsl. */
struct tile_program {
    GLuint name;
    int group_tiles;
};

/* What one invocation covers. */
struct strip {
    int columns, rows;
};

/* Logs why it fails, and leaves the name 0. */
struct tile_program tile_program_create(const struct shader_source *source, const char *defines,
                                        struct strip strip);

/* Later passes see what it stored. */
void tile_set_run(struct tile_set *set, struct tile_program program);
