#include "cli/studio.h"

#include <stdlib.h>

#include "store/png_file.h"
#include "store/y4m.h"
#include "util/alloc.h"
#include "util/log.h"

enum { PAUSE_LIMIT_S = 2 };

bool studio_init(struct studio *studio, const char *path, const struct framing *framing,
                 const struct settings *settings)
{
    *studio = (struct studio){.rotation_deg = settings->display.rotation_deg};
    /* A pipe leaves nothing to tidy, and opening or writing one may wait for ever. */
    if (!staged_file_is_direct(path))
        interrupt_hold(&studio->interrupt);
    if (!staged_file_open(&studio->file, path))
        return false;
    if (!gpu_context_init_headless(&studio->gpu))
        return false;
    log_debug("rendering on %s", gpu_renderer_name());
    if (!gpu_canvas_init(&studio->canvas, framing->output.width_px, framing->output.height_px))
        return false;
    studio->rgba = alloc_zeroed((size_t)studio->canvas.width * studio->canvas.height, 4);
    studio->engine = engine_create(settings, framing->picture.width_px, framing->picture.height_px);
    return studio->engine;
}

void studio_finish(struct studio *studio)
{
    progress_erase(&studio->progress);
    free(studio->rgba);
    engine_destroy(studio->engine);
    if (studio->canvas.framebuffer)
        gpu_canvas_finish(&studio->canvas);
    gpu_context_finish(&studio->gpu);
    staged_file_discard(&studio->file);
    interrupt_release(&studio->interrupt);
}

static int64_t next_event_ns(const struct studio *studio, const struct score *score)
{
    return studio->next_event < score->count ? score->events[studio->next_event].contact.time_ns : INT64_MAX;
}

static bool is_over(const struct studio *studio, const struct score *score, int64_t until_ns)
{
    if (until_ns != STUDIO_UNTIL_DRY)
        return studio->time_ns >= until_ns;
    return studio->next_event == score->count && engine_is_still(studio->engine);
}

static void show_progress(struct studio *studio, const struct score *score, int64_t until_ns)
{
    double time_s = seconds_of(studio->time_ns);
    double end_s = seconds_of(until_ns == STUDIO_UNTIL_DRY ? score_end_ns(score) : until_ns);
    if (time_s < end_s)
        progress_show(&studio->progress, "painting: %.0f of %.0f s", time_s, end_s);
    else
        progress_show(&studio->progress, "drying: %.0f s", time_s - end_s);
}

static void advance(struct studio *studio, const struct score *score, int64_t time_ns)
{
    while (next_event_ns(studio, score) <= time_ns)
        engine_queue(studio->engine, &score->events[studio->next_event++]);
    engine_advance(studio->engine, time_ns, 1); /* more ticks pass only when the sheet is still */
    studio->time_ns = time_ns;
}

/* The end of the present tick or, on a still sheet, the start of the one that holds the next event. */
static int64_t next_stop_ns(const struct studio *studio, const struct score *score)
{
    int64_t tick = studio->time_ns / ENGINE_TICK_NS + 1;
    int64_t last_idle_tick = (next_event_ns(studio, score) - 1) / ENGINE_TICK_NS;
    if (engine_is_still(studio->engine) && last_idle_tick > tick)
        tick = last_idle_tick;
    return tick * ENGINE_TICK_NS;
}

/* False if interrupted. */
static bool play_to(struct studio *studio, const struct score *score, int64_t time_ns, int64_t until_ns)
{
    do {
        advance(studio, score, sooner(next_stop_ns(studio, score), time_ns));
        show_progress(studio, score, until_ns);
        if (interrupt_is_waiting(&studio->interrupt))
            return false;
    } while (!is_over(studio, score, time_ns));
    return true;
}

static struct image capture(struct studio *studio, bool breathes)
{
    const struct gpu_canvas *canvas = &studio->canvas;
    engine_present(studio->engine, &(struct output){.framebuffer = canvas->framebuffer,
                                                    .width_px = canvas->width,
                                                    .height_px = canvas->height,
                                                    .rotation_deg = studio->rotation_deg,
                                                    .breathes = breathes});
    gpu_canvas_read(canvas, studio->rgba);
    return (struct image){canvas->width, canvas->height, studio->rgba};
}

bool studio_make_picture(struct studio *studio, const struct score *score, int64_t until_ns)
{
    if (!is_over(studio, score, STUDIO_UNTIL_DRY) && !play_to(studio, score, until_ns, until_ns))
        return false;
    struct image image = capture(studio, false);
    return png_file_write(&studio->file, &image) && staged_file_commit(&studio->file);
}

static bool film(struct studio *studio, const struct score *score, int64_t until_ns, struct y4m *video)
{
    int64_t cut_ns = 0;
    int still_frames = 0;
    for (int64_t frame = 1;; frame++) {
        int64_t time_ns = sooner(cut_ns + frame * NS_PER_S / video->frames_per_s, until_ns);
        if (!play_to(studio, score, time_ns, until_ns) || !y4m_write_frame(video, capture(studio, true).rgba))
            return false;
        if (is_over(studio, score, until_ns))
            return true;
        still_frames = engine_is_still(studio->engine) ? still_frames + 1 : 0;
        if (until_ns == STUDIO_UNTIL_DRY && still_frames >= PAUSE_LIMIT_S * video->frames_per_s)
            cut_ns += next_event_ns(studio, score) - time_ns;
    }
}

bool studio_make_video(struct studio *studio, const struct score *score, int64_t until_ns, int frames_per_s)
{
    struct y4m video;
    engine_let_fade(studio->engine);
    y4m_init(&video, &studio->file, studio->canvas.width, studio->canvas.height, frames_per_s);
    bool filmed = film(studio, score, until_ns, &video);
    y4m_finish(&video);
    return filmed && staged_file_commit(&studio->file);
}
