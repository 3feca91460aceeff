#include "daemon/snapshot.h"

#include <sys/mman.h>
#include <unistd.h>

enum { BAND_BYTES = 256 << 10 };

void snapshot_begin(struct snapshot *snapshot, struct easel *easel)
{
    struct extent size = easel->picture;
    *snapshot = (struct snapshot){SNAPSHOT_FAILED, size, .file = memfd_create("picture", MFD_CLOEXEC)};
    if (snapshot->file < 0 || !gpu_canvas_init(&snapshot->canvas, size.width_px, size.height_px))
        return;
    snapshot->phase = SNAPSHOT_FETCHING;
    engine_present(easel->engine, &(struct output){snapshot->canvas.framebuffer, size.width_px,
                                                   size.height_px, .is_live = false});
    snapshot->drawn = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

void snapshot_step(struct snapshot *snapshot)
{
    if (snapshot->phase != SNAPSHOT_FETCHING ||
        glClientWaitSync(snapshot->drawn, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED)
        return;
    uint8_t band[BAND_BYTES];
    int row_bytes = 4 * snapshot->size.width_px;
    int rows = clampi(BAND_BYTES / row_bytes, 1, snapshot->size.height_px - snapshot->rows_fetched);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, snapshot->canvas.framebuffer);
    glReadPixels(0, snapshot->rows_fetched, snapshot->size.width_px, rows, GL_RGBA, GL_UNSIGNED_BYTE, band);
    ssize_t bytes = (ssize_t)rows * row_bytes;
    bool is_kept = write(snapshot->file, band, bytes) == bytes;
    snapshot->rows_fetched += rows;
    if (is_kept && snapshot->rows_fetched < snapshot->size.height_px)
        return;
    snapshot_leave_gpu(snapshot);
    snapshot->phase = is_kept ? SNAPSHOT_READY : SNAPSHOT_FAILED;
}

void snapshot_leave_gpu(struct snapshot *snapshot)
{
    if (snapshot->phase != SNAPSHOT_FETCHING)
        return;
    glDeleteSync(snapshot->drawn);
    gpu_canvas_finish(&snapshot->canvas);
    snapshot->phase = SNAPSHOT_FAILED;
}

void snapshot_finish(struct snapshot *snapshot)
{
    snapshot_leave_gpu(snapshot);
    if (snapshot->phase != SNAPSHOT_NONE && snapshot->file >= 0)
        close(snapshot->file);
    *snapshot = (struct snapshot){0};
}
