/* Times the flood and crowd steps beside plain lattice Boltzmann and a plain copy, on one lattice. */
#include <stdio.h>
#include <stdlib.h>

#include "bench/measure.h"
#include "gpu/context.h"
#include "sim/sheet.h"
#include "util/text.h"
#include "yardsticks.h"

/* The contenders take turns, so that a machine whose speed drifts treats them alike. */
enum { ROUNDS = 7 };
enum contender { BASELINE, COPY, FLOOD, CROWD, CONTENDERS };

static double time_yardstick(struct yardsticks *sticks, void (*step)(struct yardsticks *))
{
    int64_t watch_ns = 0;
    measure_lap_ms(&watch_ns);
    double total_ms = 0;
    int steps = 0;
    /* Long enough to bring an idle GPU's clock back up for the contenders that follow. */
    for (; total_ms < 60; steps += 8) {
        for (int i = 0; i < 8; i++)
            step(sticks);
        total_ms += measure_lap_ms(&watch_ns);
    }
    return total_ms / steps;
}

static void compare(struct trial *trials, struct extent lattice)
{
    static const char *const names[] = {"baseline", "copy", "flood", "crowd"};
    struct yardsticks sticks;
    yardsticks_init(&sticks, lattice.width_px, lattice.height_px);
    double steps_ms[CONTENDERS][ROUNDS];
    double frames_ms[ROUNDS];
    struct measurement crowd;
    double least_wet = 1;
    double stepped = 0;
    for (int round = 0; round < ROUNDS; round++) {
        steps_ms[BASELINE][round] = time_yardstick(&sticks, yardsticks_baseline_step);
        steps_ms[COPY][round] = time_yardstick(&sticks, yardsticks_copy_step);
        steps_ms[FLOOD][round] = trial_measure(&trials[0], 16, 0).step.median_ms;
        crowd = trial_measure(&trials[1], 16, 0);
        steps_ms[CROWD][round] = crowd.step.median_ms;
        frames_ms[round] = crowd.frame.median_ms;
        least_wet = fmin(least_wet, crowd.wet_share);
        stepped += crowd.stepped_share / ROUNDS;
    }
    yardsticks_finish(&sticks);

    printf("%s, %dx%d, %d steps a tick\n", gpu_renderer_name(), lattice.width_px, lattice.height_px,
           crowd.steps_per_tick);
    double baseline_ms = measure_figure(steps_ms[BASELINE], ROUNDS).median_ms;
    for (int i = 0; i < CONTENDERS; i++) {
        double step_ms = measure_figure(steps_ms[i], ROUNDS).median_ms;
        printf("%-9s %9.4f ms %8.0f MLUPS %6.2fx\n", names[i], step_ms,
               lattice.width_px * lattice.height_px / step_ms / 1e3, baseline_ms / step_ms);
    }
    for (int pass = 0; pass < PASS_COUNT; pass++)
        printf("%s %.3f ms%s", pass_names[pass], crowd.passes[pass].median_ms,
               pass + 1 < PASS_COUNT ? ", " : "\n");
    printf("crowd: %.1f%% wet or more, %.1f%% stepped, whole frame with a tick %.3f ms\n", 100 * least_wet,
           100 * stepped, measure_figure(frames_ms, ROUNDS).median_ms);
}

int main(int argc, char **argv)
{
    struct settings settings;
    settings_init(&settings);
    struct extent lattice;
    long double steps = 0;
    if (argc < 2 || argc > 3 || !text_to_size(argv[1], &lattice.width_px, &lattice.height_px) ||
        (argc == 3 && !text_to_number(argv[2], &steps))) {
        fprintf(stderr, "Usage: %s WIDTHxHEIGHT [STEPS_PER_TICK]\n", argv[0]);
        return 2;
    }
    settings.sim.lattice_width = lattice.width_px;
    struct gpu_context gpu;
    if (!gpu_context_init_headless(&gpu))
        return EXIT_FAILURE;
    struct trial trials[2] = {0};
    bool ready = trial_init(&trials[0], SCENE_FLOOD, &settings, lattice, lattice) &&
                 trial_init(&trials[1], SCENE_CROWD, &settings, lattice, lattice);
    for (int i = 0; i < 2 && ready && steps >= 1; i++)
        engine_sheet(trials[i].scene.engine)->model.steps_per_tick = (int)steps;
    if (ready)
        compare(trials, lattice);
    trial_finish(&trials[0]);
    trial_finish(&trials[1]);
    bool is_sound = ready && glGetError() == GL_NO_ERROR;
    gpu_context_finish(&gpu);
    return is_sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
