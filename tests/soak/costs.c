/*
 * Usage: costs start | costs auto | costs busy SECONDS [VISITORS]
 * What keeping a 1080p sheet costs, with no screen: the time to the first frame and the heap, or the bytes
 * that visitors who never pause cause to be written. `auto` lets the easel choose the sizes. The sheet is in
 * $STATE_DIRECTORY, which must be set.
 */
#include <stdlib.h>
#include <string.h>

#include "daemon/saver.h"
#include "gpu/canvas.h"
#include "gpu/context.h"
#include "ledger.h"
#include "store/sheet_file.h"
#include "util/clock.h"
#include "util/random.h"

enum { STROKE_TICKS = 45 };

static struct easel easel;
static struct saver saver;

static void show_first_frame(const struct output *output, int64_t start_ns)
{
    engine_present(easel.engine, output);
    glFinish();
    struct ledger heap = ledger_read();
    printf("%s: picture %d, lattice %d; first frame after %.2f s (%.2f s of CPU); heap %.1f MB, at its peak "
           "%.1f MB\n",
           gpu_renderer_name(), easel.picture.width_px, easel.in_force.sim.lattice_width,
           seconds_of(clock_now_ns() - start_ns), (double)clock() / CLOCKS_PER_SEC,
           (double)heap.heap_bytes / 1e6, (double)heap.peak_heap_bytes / 1e6);
}

/* A curve of 15 cm in a second, and half a second to choose the next place. */
static void paint(int visitor, int64_t tick)
{
    int64_t own_tick = tick + (int64_t)visitor * 7;
    int phase = (int)(own_tick % STROKE_TICKS);
    struct random random = random_seeded(visitor, own_tick / STROKE_TICKS);
    struct vec2 centre = {random_between(&random, 0.1F, 0.9F), random_between(&random, 0.1F, 0.9F)};
    struct vec2 turn = vec2_heading(random_between(&random, 0, 2 * PI) + 2.0F * phase / TICKS_PER_S);
    if (phase <= TICKS_PER_S)
        easel_take(&easel,
                   &(struct sample){.kind = DEVICE_PANEL,
                                    .id = visitor,
                                    .phase = !phase                ? CONTACT_DOWN
                                             : phase < TICKS_PER_S ? CONTACT_MOVE
                                                                   : CONTACT_UP,
                                    .time_ns = easel.placement.epoch_ns + tick * ENGINE_TICK_NS,
                                    .position = {centre.x + 0.15F * turn.x, centre.y + 0.27F * turn.y}});
}

static void be_busy(int duration_s, int visitors)
{
    int64_t epoch_ns = easel.placement.epoch_ns;
    for (int64_t tick = 1; tick <= (int64_t)duration_s * TICKS_PER_S; tick++) {
        int64_t now_ns = epoch_ns + tick * ENGINE_TICK_NS;
        for (int visitor = 0; visitor < visitors; visitor++)
            paint(visitor, tick);
        easel.worked_ns = now_ns;
        easel_advance(&easel, now_ns, 1);
        int64_t written = saver.archive.bytes_written;
        saver_act(&saver, now_ns);
        saver_wait(&saver);
        if (saver.archive.bytes_written > written)
            printf("%4d s: %3.0f%% wet, %.2f MB written at fidelity %d\n", (int)(tick / TICKS_PER_S),
                   100 * sheet_copy_totals(&easel.copy).wet_share,
                   (double)(saver.archive.bytes_written - written) / 1e6, saver.archive.saving.fidelity);
    }
}

static void weigh_unsaved_changes(void)
{
    copier_catch_up(&easel.copier, &easel.copy);
    for (enum fidelity fidelity = FIDELITY_ROUNDED; fidelity <= FIDELITY_EIGHTH; fidelity++) {
        FILE *stream = tmpfile();
        sheet_file_write_changes(stream, &easel.copy, fidelity, 0);
        printf("the last changes take %.2f MB at fidelity %d\n", (double)ftell(stream) / 1e6, fidelity);
        fclose(stream);
    }
}

int main(int argc, char **argv)
{
    int64_t start_ns = clock_now_ns();
    setlinebuf(stdout);
    struct settings settings;
    settings_init(&settings);
    if (argc < 2 || strcmp(argv[1], "auto") != 0) {
        settings.display.picture_width = 1920;
        settings.sim.lattice_width = 960;
    }
    struct gpu_context gpu;
    struct gpu_canvas canvas;
    if (!getenv("STATE_DIRECTORY") || !gpu_context_init_headless(&gpu) ||
        !gpu_canvas_init(&canvas, 1920, 1080))
        return EXIT_FAILURE;
    const struct output output = {canvas.framebuffer, canvas.width, canvas.height, .breathes = true};
    if (!easel_init(&easel, &settings, &output, NULL))
        return EXIT_FAILURE;
    saver_open(&saver, &easel);
    show_first_frame(&output, start_ns);
    if (argc > 2 && strcmp(argv[1], "busy") == 0) {
        be_busy((int)strtol(argv[2], NULL, 10), argc > 3 ? (int)strtol(argv[3], NULL, 10) : 6);
        weigh_unsaved_changes();
    }
    archive_close(&saver.archive);
    easel_finish(&easel);
    gpu_canvas_finish(&canvas);
    gpu_context_finish(&gpu);
    return EXIT_SUCCESS;
}
