#pragma once

#include "exhibit/engine.h"
#include "input/device/placement.h"
#include "input/stroke_writer.h"

/* Holds the sheet in real time, and records it. It takes the first screen's shape and outlives screens. */
struct easel {
    struct engine *engine; /* NULL until easel_init() */
    struct placement placement;
    struct stroke_writer *recording;
};

struct picture_size {
    int width_px, height_px;
};

struct picture_size easel_choose_picture_size(const struct settings *settings, const struct output *output);

/* `record_path` may be NULL. Logs why it fails. */
bool easel_init(struct easel *easel, const struct settings *settings, const struct output *output,
                const char *record_path);

/* False if the recording is incomplete. */
bool easel_finish(struct easel *easel);

/* From now on touches land where they do on this output. */
void easel_lay_on(struct easel *easel, const struct output *output);

/* Both take CLOCK_MONOTONIC. */
void easel_take(struct easel *easel, const struct sample *sample);
void easel_advance(struct easel *easel, int64_t time_ns, int tick_limit);
