#pragma once

#include "cli/framing.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "exhibit/engine.h"
#include "gpu/canvas.h"
#include "gpu/context.h"
#include "store/staged_file.h"

#define STUDIO_UNTIL_DRY INT64_MAX

/* Plays a score on a sheet with no screen, into one file. */
struct studio {
    struct interrupt interrupt;
    struct staged_file file;
    struct gpu_context gpu;
    struct gpu_canvas canvas;
    struct engine *engine;
    int rotation_deg;
    uint8_t *rgba;

    size_t next_event;
    int64_t time_ns;
    struct progress progress;
};

/* Logs why it fails. It needs finishing either way, which drops a file that is not complete. */
bool studio_init(struct studio *studio, const char *path, const struct framing *framing,
                 const struct settings *settings);
void studio_finish(struct studio *studio);

/* Both log why they fail. A video that runs until dry has its long pauses cut. */
bool studio_make_picture(struct studio *studio, const struct score *score, int64_t until_ns);
bool studio_make_video(struct studio *studio, const struct score *score, int64_t until_ns, int frames_per_s);
