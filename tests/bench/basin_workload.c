/* Runs the basin under six hands at 1080p, and prints each frame's work and what the driver says of compiling
 * it. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../basin/tray.h"
#include "gpu/context.h"
#include "spy.h"

enum { STIRRERS = 3, TAPPERS = 3, SECONDS = 3 };

/* The second program made from one shader is that for the tiles near drops. */
static void name_variants(void)
{
    for (int i = 1; i < spy.count; i++) {
        char *name = spy.programs[i].name;
        if (strcmp(name, spy.programs[i - 1].name) == 0)
            snprintf(name + strlen(name), sizeof "+drops", "+drops");
    }
}

/* Each stirrer circles at 250 mm/s, and each tapper taps twice a second. */
static void play(struct tray *tray, int step)
{
    float time_s = (float)step / tray->steps_per_s;
    for (uint32_t hand = 0; hand < STIRRERS + TAPPERS; hand++) {
        struct contact contact = {hand, .position_mm = {60 + 75 * hand, 140},
                                  .brush = brush_spec_for_tone(11, 0.92F)};
        if (hand < STIRRERS) {
            contact.phase = step ? CONTACT_MOVE : CONTACT_DOWN;
            contact.position_mm = vec2_along(contact.position_mm, vec2_heading(5 * time_s + hand), 50);
            basin_contact(tray->basin, &contact);
        } else if ((step + hand * tray->steps_per_s / 6) % (tray->steps_per_s / 2) == 0) {
            basin_contact(tray->basin, &contact);
            contact.phase = CONTACT_UP;
            basin_contact(tray->basin, &contact);
        }
    }
}

static void print_frames(struct tray *tray)
{
    for (int step = 0; step < SECONDS * tray->steps_per_s; step++) {
        spy_reset();
        play(tray, step);
        tray_run(tray, 1.0 / tray->steps_per_s);
        basin_shade(tray->basin, &tray->picture.texture, false);
        glFinish();
        printf("frame %d", basin_figures(tray->basin).drops);
        for (const struct spied_program *program = spy.programs; program < spy.programs + spy.count;
             program++) {
            if (program->calls)
                printf(" %s:%d:%d", program->name, (int)program->calls, (int)program->invocations);
        }
        printf("\n");
    }
}

int main(int argc, char **argv)
{
    if (argc != 2 || (strcmp(argv[1], "30") != 0 && strcmp(argv[1], "60") != 0)) {
        fprintf(stderr, "Usage: %s 30|60, the steps in a second\n", argv[0]);
        return 2;
    }
    struct gpu_context gpu;
    if (!gpu_context_init(&gpu, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
        return EXIT_FAILURE;
    spy_listen_to_driver();
    struct settings settings;
    settings_init(&settings);
    struct tray tray;
    tray_init(&tray, &settings, 1920, 1080, argv[1][0] == '6' ? 60 : 30);
    name_variants();
    print_frames(&tray);
    tray_finish(&tray);
    gpu_context_finish(&gpu);
    return EXIT_SUCCESS;
}
