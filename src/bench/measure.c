#include "bench/measure.h"

#include <stdlib.h>

#include "sim/sheet.h"
#include "util/alloc.h"
#include "util/clock.h"

const char *const pass_names[PASS_COUNT] = {"touch", "tick", "shade", "present"};

static const int64_t frame_ns = ENGINE_TICK_NS / (MEASURE_FRAMES_PER_S / TICKS_PER_S);

/* Two frames to a tick and a census every few ticks: a round holds all of that work once. */
enum { ROUND_TICKS = CENSUS_EVERY_TICKS, TICK_LIMIT = MEASURE_FRAME_LIMIT / 4 };

double measure_lap_ms(int64_t *watch_ns)
{
    glFinish();
    int64_t start_ns = *watch_ns;
    *watch_ns = clock_now_ns();
    return 1000 * seconds_of(*watch_ns - start_ns);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

struct figure measure_figure(double *samples_ms, int count)
{
    qsort(samples_ms, count, sizeof *samples_ms, ascending);
    return (struct figure){samples_ms[count / 2], samples_ms[count * 99 / 100]};
}

static void present(struct trial *trial)
{
    engine_present(trial->scene.engine, &trial->output);
    host_advance(&trial->host, trial->scene.time_ns);
    host_draw(&trial->host, &trial->output);
}

bool trial_init(struct trial *trial, enum scene_kind kind, const struct settings *settings,
                struct extent picture, struct extent screen)
{
    struct settings adjusted = *settings;
    scene_adjust(kind, &adjusted);
    *trial = (struct trial){.scene.engine = engine_create(&adjusted, picture.width_px, picture.height_px)};
    if (!trial->scene.engine || !gpu_canvas_init(&trial->screen, screen.width_px, screen.height_px))
        return false;
    trial->output = (struct output){trial->screen.framebuffer, screen.width_px, screen.height_px,
                                    .breathes = true, .is_live = true};
    trial->settings = adjusted;
    trial->settings.attract.after_s = 0;
    host_init(&trial->host, trial->scene.engine, &trial->settings, 0, (struct host_sink){0});
    scene_begin(&trial->scene, kind, trial->scene.engine);
    present(trial);
    return true;
}

void trial_finish(struct trial *trial)
{
    host_finish(&trial->host);
    engine_destroy(trial->scene.engine);
    gpu_canvas_finish(&trial->screen);
}

static int64_t next_frame_ns(const struct scene *scene)
{
    int64_t into_tick_ns = scene->time_ns % ENGINE_TICK_NS;
    return scene->time_ns + (into_tick_ns ? ENGINE_TICK_NS - into_tick_ns : frame_ns);
}

void trial_frame(struct trial *trial)
{
    scene_play(&trial->scene, next_frame_ns(&trial->scene));
    engine_advance(trial->scene.engine, trial->scene.time_ns, 1);
    present(trial);
}

/* The same work, waiting for the GPU after each pass. */
static void time_passes(struct trial *trial, double *passes_ms)
{
    struct engine *engine = trial->scene.engine;
    int64_t watch_ns = 0;
    measure_lap_ms(&watch_ns);
    scene_play(&trial->scene, next_frame_ns(&trial->scene));
    engine_advance(engine, trial->scene.time_ns - 1, 1);
    sheet_lay_dabs(engine_sheet(engine));
    passes_ms[PASS_TOUCH] = measure_lap_ms(&watch_ns);
    engine_advance(engine, trial->scene.time_ns, 1);
    passes_ms[PASS_TICK] = measure_lap_ms(&watch_ns);
    engine_shade(engine, &trial->output);
    passes_ms[PASS_SHADE] = measure_lap_ms(&watch_ns);
    present(trial);
    passes_ms[PASS_PRESENT] = measure_lap_ms(&watch_ns);
}

static double wet_share(const struct lattice *lattice)
{
    const struct gpu_texture *flow = lattice_flow(lattice);
    size_t count = (size_t)flow->width * flow->height;
    uint32_t *texels = alloc_zeroed(count, 4 * sizeof *texels);
    gpu_texture_read(flow, texels);
    double wet = 0;
    for (int i = 0; i < flow->width * lattice->height; i++)
        wet += texels[4 * i] != 0;
    free(texels);
    return wet / (lattice->width * lattice->height);
}

struct samples {
    int ticks;
    double passes_ms[PASS_COUNT][TICK_LIMIT];
    double frames_ms[TICK_LIMIT];
    double steps_ms[TICK_LIMIT / ROUND_TICKS];
    double stepped_share;
};

static void sample_passes(struct trial *trial, struct samples *samples)
{
    const struct sheet *sheet = engine_sheet(trial->scene.engine);
    for (int tick = samples->ticks; tick < samples->ticks + ROUND_TICKS; tick++) {
        double between_ms[PASS_COUNT];
        double passes_ms[PASS_COUNT];
        time_passes(trial, between_ms);
        time_passes(trial, passes_ms);
        passes_ms[PASS_SHADE] = between_ms[PASS_SHADE];
        for (int pass = 0; pass < PASS_COUNT; pass++)
            samples->passes_ms[pass][tick] = passes_ms[pass];
        samples->steps_ms[tick / ROUND_TICKS] +=
            passes_ms[PASS_TICK] /
            (ROUND_TICKS * (trial->scene.kind == SCENE_BASIN ? 1 : sheet->model.steps_per_tick));
        samples->stepped_share += tile_set_share(&sheet->wet.active.cells);
    }
}

static void sample_frames(struct trial *trial, struct samples *samples)
{
    for (int tick = samples->ticks; tick < samples->ticks + ROUND_TICKS; tick++) {
        int64_t watch_ns = 0;
        measure_lap_ms(&watch_ns);
        trial_frame(trial);
        double between_ms = measure_lap_ms(&watch_ns);
        trial_frame(trial);
        samples->frames_ms[tick] = fmax(between_ms, measure_lap_ms(&watch_ns));
    }
}

struct measurement trial_measure(struct trial *trial, int frames, double budget_s)
{
    const struct sheet *sheet = engine_sheet(trial->scene.engine);
    struct measurement result = {{sheet->model.width, sheet->model.height},
                                 sheet->model.steps_per_tick,
                                 .wet_share = wet_share(&sheet->lattice)};
    struct samples samples = {0};
    int64_t deadline_ns = clock_now_ns() + nanoseconds_of(budget_s);
    do {
        sample_passes(trial, &samples);
        sample_frames(trial, &samples);
        samples.ticks += ROUND_TICKS;
        result.frames = 4 * samples.ticks;
    } while (result.frames < clampi(frames, 0, MEASURE_FRAME_LIMIT) && clock_now_ns() < deadline_ns);

    result.stepped_share = samples.stepped_share / samples.ticks;
    result.step = measure_figure(samples.steps_ms, samples.ticks / ROUND_TICKS);
    result.frame = measure_figure(samples.frames_ms, samples.ticks);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        result.passes[pass] = measure_figure(samples.passes_ms[pass], samples.ticks);
    return result;
}
