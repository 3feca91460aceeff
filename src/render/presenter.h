#pragma once

#include "gpu/block.h"
#include "gpu/texture.h"
#include "render/output.h"

/* Draws a picture to an output, turned and fitted, in light that breathes. */
struct presenter {
    float breathing;
    const struct gpu_texture *wind; /* NULL in still air */
    struct gpu_block params;
    GLuint program;
};

/* Logs why it fails. Finish it either way. */
bool presenter_init(struct presenter *presenter, float breathing);
void presenter_finish(struct presenter *presenter);

/* Makes the breathing deeper where the air's lowest layer moves. Logs why it fails. */
bool presenter_feel_wind(struct presenter *presenter, const struct gpu_texture *wind);

void presenter_draw(struct presenter *presenter, const struct gpu_texture *picture,
                    const struct output *output, int64_t time_ns);
