/* Runs the crowd at 1080p, and prints each program's work in a frame and what the driver says of compiling
 * it. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/measure.h"
#include "gpu/context.h"
#include "settings/value.h"
#include "spy.h"

enum { FRAMES = 120 };

static void print_work(struct trial *trial)
{
    spy_reset();
    for (int i = 0; i < FRAMES; i++) {
        trial_frame(trial);
        glFinish();
    }
    spy_print(FRAMES);
}

int main(int argc, char **argv)
{
    const struct extent screen = {1920, 1080};
    struct settings settings;
    struct problem problem;
    settings_init(&settings);
    for (int i = 1; i + 1 < argc; i += 2) {
        if (!settings_set(&settings, argv[i], argv[i + 1], &problem)) {
            fprintf(stderr, "%s\nUsage: %s [KEY VALUE]...\n", problem.text, argv[0]);
            return 2;
        }
    }
    struct gpu_context gpu;
    if (!gpu_context_init(&gpu, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
        return EXIT_FAILURE;
    printf("on %s\n", gpu_renderer_name());
    spy_listen_to_driver();
    struct trial trial;
    bool ready = trial_init(&trial, SCENE_CROWD, &settings, screen, screen);
    if (ready)
        print_work(&trial);
    trial_finish(&trial);
    gpu_context_finish(&gpu);
    return ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
