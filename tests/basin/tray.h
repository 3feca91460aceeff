#pragma once

#include "basin/basin.h"
#include "input/score.h"
#include "render/picture.h"

/* A basin, a clock, a picture to shade it into and a sheet to print it on. */
struct tray {
    struct basin *basin;
    struct sheet sheet;
    struct picture picture;
    struct score score; /* contacts that wait for their time */
    size_t played;
    int steps_per_s;
    int64_t steps, ticks;
    uint8_t *rgba; /* after a look */
};

/* Aborts if the GPU cannot. */
void tray_init(struct tray *tray, const struct settings *settings, int width_px, int height_px,
               int steps_per_s);
void tray_finish(struct tray *tray);

void tray_run(struct tray *tray, double duration_s);

/* Until the score is played out and the water rests, or a minute after that. */
void tray_rest(struct tray *tray);

/* Both start now, and run until the finger has lifted. */
void tray_tap(struct tray *tray, struct vec2 at_mm, struct brush_spec brush);
void tray_drag(struct tray *tray, struct vec2 from_mm, struct vec2 to_mm, double duration_s);

void tray_dry(struct tray *tray);

void tray_look_at_water(struct tray *tray);
void tray_look_at_paper(struct tray *tray);
