#pragma once

#include "import/grid.h"

/*
 * One unbroken way through a connected region, round all its edges and along rows `spacing_px` apart. It
 * never leaves the region, and doubles back where it must. Returns its points, as struct vec2.
 */
GArray *route_through(const struct grid *region, int spacing_px);
