#pragma once

#include "input/device/placement.h"
#include "render/output.h"

/* Draws a small cross over the window's frame, where the mouse is. */
void cursor_draw(const struct placement *placement, const struct output *output);
