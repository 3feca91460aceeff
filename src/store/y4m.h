#pragma once

#include "store/image.h"
#include "store/staged_file.h"

/* Uncompressed 4:2:0 video, as ffmpeg and mpv read it. */
struct y4m {
    struct staged_file *file; /* borrowed; the caller commits or discards it */
    int width_px, height_px;
    int frames_per_s;
    uint8_t *planes;
};

void y4m_init(struct y4m *video, struct staged_file *file, int width_px, int height_px, int frames_per_s);
void y4m_finish(struct y4m *video);

/* The pixels are as in struct image. Logs why it fails. */
bool y4m_write_frame(struct y4m *video, const uint8_t *rgba);
