#pragma once

#include "bench/scene.h"
#include "exhibit/host.h"
#include "gpu/canvas.h"
#include "util/extent.h"

#define MEASURE_FRAMES_PER_S 60
#define MEASURE_FRAME_LIMIT 480

struct figure {
    double median_ms, p99_ms;
};

enum pass { PASS_TOUCH, PASS_TICK, PASS_SHADE, PASS_PRESENT, PASS_COUNT };

extern const char *const pass_names[PASS_COUNT];

struct measurement {
    struct extent lattice;
    int steps_per_tick;
    int frames;
    double wet_share, stepped_share;  /* of the cells; the first at the start, the second on average */
    struct figure step;               /* with its share of slow work and tile upkeep */
    struct figure passes[PASS_COUNT]; /* tick and shade in the frames that do most of them */
    struct figure frame;              /* the longer of the two in each tick */
};

/* A scene on its own engine, with wells and fading, and a canvas for the screen. It must not move. */
struct trial {
    struct settings settings;
    struct scene scene;
    struct host host;
    struct gpu_canvas screen;
    struct output output;
};

/* Logs why it fails. Finish it either way. */
bool trial_init(struct trial *trial, enum scene_kind kind, const struct settings *settings,
                struct extent picture, struct extent screen);
void trial_finish(struct trial *trial);

/* One frame, as the daemon makes it. */
void trial_frame(struct trial *trial);

/* Stops early, though not before 16 frames, once the time is spent. */
struct measurement trial_measure(struct trial *trial, int frames, double budget_s);

/* Waits for the GPU, and restarts the watch. */
double measure_lap_ms(int64_t *watch_ns);

/* Sorts the samples. */
struct figure measure_figure(double *samples_ms, int count);
