/* Prints each program's work in a 60 Hz frame on a Pi 4's lattice: in a draught, or while a gust blows a
 * pool. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../bench/spy.h"
#include "breeze.h"
#include "gpu/context.h"

enum { TICKS = 3 * TICKS_PER_S };

int main(int argc, char **argv)
{
    if (argc != 2 || (strcmp(argv[1], "draught") != 0 && strcmp(argv[1], "gust") != 0)) {
        fprintf(stderr, "Usage: %s draught|gust\n", argv[0]);
        return 2;
    }
    struct gpu_context gpu;
    if (!gpu_context_init(&gpu, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
        return EXIT_FAILURE;
    spy_listen_to_driver();
    struct settings settings = small_sheet(500);
    settings.sim.lattice_width = 640;
    struct breeze breeze;
    breeze_init(&breeze, &settings, 1920, 1080);
    desk_drop(&breeze.desk, (struct vec2){150, 180}, 12, 3, (struct per_ink){0.8F, 1});
    engine_shade(breeze.desk.engine, &breeze.desk.output);
    if (strcmp(argv[1], "gust") == 0)
        breeze_swipe(&breeze, TOOL_BREATH, (struct vec2){130, 190}, (struct vec2){310, 103}, 0.6F);
    spy_reset();
    for (int i = 0; i < TICKS; i++) {
        breeze_tick(&breeze);
        engine_shade(breeze.desk.engine, &breeze.desk.output);
        glFinish();
    }
    spy_print(2 * TICKS);
    breeze_finish(&breeze);
    gpu_context_finish(&gpu);
    return EXIT_SUCCESS;
}
