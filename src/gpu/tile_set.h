#pragma once

#include <stdint.h>

#include "gpu/program.h"
#include "shaders/layout.h"
#include "util/box.h"

/*
 * The tiles of a grid that a pass must visit. The CPU keeps the list, since an indirect dispatch stalls it on
 * the Pi. A set "with notes" also carries 96 bits for each patch, which shaders read beside its tiles.
 */
struct tile_set {
    int width, height;
    int across, down; /* in patches */
    int entry_words;
    uint32_t *patches; /* an entry for each: a bit for each of its tiles, then any notes */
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
void tile_set_add_noted(struct tile_set *set, struct box box, int bit);

/* From a set of the same grid, or from entries laid out as its are. */
void tile_set_merge(struct tile_set *set, const struct tile_set *other);
void tile_set_merge_entries(struct tile_set *set, const uint32_t *entries, int entry_words);

/* By tile, not by patch. */
bool tile_set_has(const struct tile_set *set, int x, int y);
double tile_set_share(const struct tile_set *set);

/* A compute program that includes tiles.glsl. */
struct tile_program {
    GLuint name;
    bool walks;
};

/* Walking suits a CPU; `must_walk` asks for it anyway. Logs why it fails, and leaves the name 0. */
struct tile_program tile_program_create(const struct shader_source *source, const char *defines,
                                        bool must_walk);

/* Later passes see what it stored. */
void tile_set_run(struct tile_set *set, struct tile_program program);
