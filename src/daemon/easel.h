#pragma once

#include "daemon/pacer.h"
#include "daemon/player.h"
#include "daemon/tailor.h"
#include "exhibit/host.h"
#include "input/device/placement.h"
#include "input/stroke_writer.h"
#include "sim/copier.h"

#define EASEL_FIRST_OWN_ID 0x80000000U /* contacts with lower ids are visitors' */

/*
 * Holds the sheet in real time, and records it. It takes the first screen's shape, and outlives screens and
 * GPUs. It needs only a current GL context.
 */
struct easel {
    struct engine *engine; /* NULL until easel_init() */
    const struct settings *settings;
    struct settings in_force; /* with the sizes that were left to choose */
    struct extent screen;     /* the first, upright */
    struct extent picture;
    struct tailor tailor;
    struct output output;
    struct placement placement;
    struct stroke_writer *recording;
    struct host host;
    struct player player;
    struct copier copier;
    struct sheet_copy copy;   /* only as fresh as the copier's last round */
    int64_t worked_ns;        /* when somebody last painted or cleared; 0 for never */
    struct problem gpu_fault; /* empty unless the GPU failed its test */
    struct easel_watcher {
        contact_handler *see; /* every contact that reaches the paper; may be NULL */
        void *context;
    } watcher; /* may be set before easel_init() */
};

/* The settings are borrowed. `record_path` may be NULL. Logs why it fails. Finish it either way. */
bool easel_init(struct easel *easel, const struct settings *settings, const struct output *output,
                const char *record_path);

/* False if the recording is incomplete. */
bool easel_finish(struct easel *easel);

/* Puts `copy`, which may be of any size or not exist, on a blank sheet. */
void easel_restore(struct easel *easel);

/*
 * After changing the settings, call the first, and if that is false the second. Both keep the painting, and
 * change nothing when they are false. Rebuilding takes a moment, ends the strokes that are down and any
 * performance, and fails if the GPU has no room.
 */
bool easel_retune(struct easel *easel);
bool easel_rebuild(struct easel *easel);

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

/* From now on touches land where they do on this output. */
void easel_lay_on(struct easel *easel, const struct output *output);

/* The rest need the engine, and take CLOCK_MONOTONIC. */

/* Gives a fresh sheet, and ends any performance. */
void easel_clear(struct easel *easel);

void easel_print(struct easel *easel);

/* Takes the score over, and starts it now in place of any other. */
void easel_play(struct easel *easel, struct score *score);

/*
 * A stroke that was ordered: no well takes it, and it keeps its brush. Its time is CLOCK_MONOTONIC too. One
 * that is down must be ended even with no engine, for the sake of the watcher and the recording.
 */
void easel_paint(struct easel *easel, struct contact contact);

void easel_take(struct easel *easel, const struct sample *sample);
void easel_advance(struct easel *easel, int64_t time_ns, int tick_limit);

/* Carries out what is queued for the next frame, for whoever reads the sheet before that. */
void easel_flush(struct easel *easel);

/* Call it now and then while nobody can see the sheet, and it will not paint by itself. */
void easel_hush(struct easel *easel);

/* With the wells. */
void easel_present(struct easel *easel, const struct output *output);

/* The frames that it needs for the next two seconds, unless somebody paints. */
enum activity easel_activity(const struct easel *easel);
