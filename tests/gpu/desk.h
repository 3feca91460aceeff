#pragma once

#include "cells.h"
#include "exhibit/engine.h"
#include "gpu/canvas.h"
#include "sim/sheet.h"

/* An engine, a clock and somewhere to present. */
struct desk {
    struct engine *engine;
    struct sheet *sheet;
    struct gpu_canvas canvas;
    struct output output;
    uint8_t *rgba; /* after desk_look */
    int64_t time_ns, frame_ns;
    uint32_t strokes;
};

/* The defaults, on a sheet of that width. */
struct settings small_sheet(float width_mm);

void desk_init(struct desk *desk, const struct settings *settings, int width_px, int height_px);
void desk_finish(struct desk *desk);

/* Queues a straight stroke that starts now, and ends with no tail. */
void desk_stroke(struct desk *desk, struct brush_spec brush, struct vec2 from_mm, struct vec2 to_mm,
                 float duration_s);

/* Queues strokes of every kind of brush, some of them over the edges, through the next few seconds. */
void desk_scribble(struct desk *desk, struct random *random, float duration_s);

/* A disc of wash, laid at once. */
void desk_drop(struct desk *desk, struct vec2 at_mm, float radius_mm, float water, struct per_ink ink);

void desk_run(struct desk *desk, float duration_s);
void desk_dry(struct desk *desk);
void desk_look(struct desk *desk);

/* Mean optical depth over a rectangle of the frame last looked at, from its green. */
double desk_depth(const struct desk *desk, struct vec2 low_mm, struct vec2 high_mm);
