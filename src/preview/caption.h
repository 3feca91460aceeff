#pragma once

#include "gpu/canvas.h"
#include "util/extent.h"

/* In the window's units. Two lines fit; a longer text spills over the sheet. */
#define CAPTION_HEIGHT 44

/* The words across the top of the window. */
struct caption {
    struct caption_text {
        char text[1536];
        bool is_error;
    } shown;
    struct gpu_canvas canvas;
};

void caption_finish(struct caption *caption);

/* `scale` is pixels to each of the window's units. */
void caption_draw(struct caption *caption, const struct caption_text *words, struct extent window,
                  float scale);
