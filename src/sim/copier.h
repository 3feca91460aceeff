#pragma once

#include "shaders/copy_layout.h"
#include "sim/sheet.h"
#include "store/sheet_copy.h"

/*
 * Keeps a copy of a sheet up to date without waiting for the GPU. A round takes the patches that changed
 * before it began, a small batch at a time, and each batch is read once its fence has passed.
 */
struct copier {
    struct sheet *sheet; /* borrowed; NULL until copier_init() */
    struct grid_size sizes[LAYER_COUNT];
    GLuint out_programs[LAYER_COUNT], in_programs[LAYER_COUNT];
    GLuint buffer;
    struct gpu_block params_block;
    bool *waiting[LAYER_COUNT]; /* for each patch */
    int waiting_count;
    struct batch {
        enum layer layer;
        int count, patches[COPY_BATCH];
        int serial;
        GLsync done; /* NULL unless it is on its way */
    } batch;
};

/* Logs why it fails. Finish it either way. */
bool copier_init(struct copier *copier, struct sheet *sheet);
void copier_finish(struct copier *copier);

/* Onto a blank sheet. Here and below, the copy must have the copier's sizes. */
void copier_restore(struct copier *copier, const struct sheet_copy *copy);

/* The copy will not hear of what has changed so far. */
void copier_forget_changes(struct copier *copier);

/* During a round, this adds to it. */
void copier_begin_round(struct copier *copier);
bool copier_is_busy(const struct copier *copier);

/* At most one read and one dispatch. */
void copier_step(struct copier *copier, struct sheet_copy *copy);

/* A whole round, waiting for the GPU. False if that did not deliver. */
bool copier_catch_up(struct copier *copier, struct sheet_copy *copy);
