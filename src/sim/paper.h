#pragma once

#include "sim/model.h"

/* A sheet of paper as the GPU takes it. shaders/paper.glsl and layout.h have the packing. */
struct paper {
    uint8_t *texels; /* four bytes for each pixel of the picture */
    uint16_t *pores; /* for each cell: how freely water passes, and how hard the front is pinned */
};

void paper_init(struct paper *paper, const struct model *model);
void paper_finish(struct paper *paper);
