#pragma once

#include "daemon/easel.h"
#include "gpu/canvas.h"

/* The picture at one moment, fetched from the GPU a few rows at a time so that no frame waits. */
struct snapshot {
    enum { SNAPSHOT_NONE, SNAPSHOT_FETCHING, SNAPSHOT_READY, SNAPSHOT_FAILED } phase;
    struct extent size;
    int file; /* in memory: four bytes a pixel, top row first */
    struct gpu_canvas canvas;
    GLsync drawn;
    int rows_fetched;
};

/* It must be zeroed or finished. Needs the easel's engine. */
void snapshot_begin(struct snapshot *snapshot, struct easel *easel);
void snapshot_step(struct snapshot *snapshot);

/* Call before the GL context goes away. One that is not ready fails. */
void snapshot_leave_gpu(struct snapshot *snapshot);

void snapshot_finish(struct snapshot *snapshot);
