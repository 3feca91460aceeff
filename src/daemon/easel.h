#pragma once

#include "exhibit/engine.h"
#include "input/device/placement.h"
#include "input/stroke_writer.h"
#include "util/extent.h"

/* Holds the sheet in real time, and records it. It takes the first screen's shape and outlives screens. */
struct easel {
    struct engine *engine; /* NULL until easel_init() */
    const struct settings *settings;
    struct extent picture;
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

/*
 * Call before the GL context goes away, or once it is lost, while it is still current. `engine` is then NULL,
 * and the painting lives on in memory.
 */
void easel_leave_gpu(struct easel *easel, bool is_lost);

/* Once a new context is current, brings the painting back. Logs why it fails. */
bool easel_return_to_gpu(struct easel *easel);

/* Whether easel_init() has succeeded, even if the easel is off the GPU now. */
static inline bool easel_is_set_up(const struct easel *easel)
{
    return easel->settings;
}

/* Gives a fresh sheet, and records that. Needs the engine. */
void easel_clear(struct easel *easel);

/* From now on touches land where they do on this output. */
void easel_lay_on(struct easel *easel, const struct output *output);

/* Both take CLOCK_MONOTONIC. */
void easel_take(struct easel *easel, const struct sample *sample);
void easel_advance(struct easel *easel, int64_t time_ns, int tick_limit);
