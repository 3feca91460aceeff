#pragma once

/* What the copier and its shaders agree on. store/sheet_copy.h has the meaning of each channel. */

#define COPY_GROUP 8  /* invocations along a side */
#define COPY_BATCH 64 /* the most patches in one dispatch */
#define BUFFER_COPY 0
#define SAMPLER_COPIED SAMPLER_FIXED /* the layer's own texture */
#define IMAGE_COPIED IMAGE_FIXED

struct copy_params {
    int width, height; /* of the grid */
    int unit;
    int serial; /* comes back with the batch, to show that the GPU really ran it */
#ifdef GL_ES
    ivec4 corners[COPY_BATCH / 2];
#else
    int corners[COPY_BATCH][2];
#endif
};
