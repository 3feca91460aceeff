#pragma once

#include "exhibit/engine.h"
#include "sim/copier.h"
#include "util/problem.h"

/*
 * Paints a blot whose fate is known on a blank sheet, checks it, and leaves the sheet blank. Some drivers
 * skip a shader that they cannot compile, and say nothing. Most compile each at its first use, so this also
 * spares the first visitor that wait.
 */
bool gpu_test_run(struct engine *engine, struct copier *copier, const struct settings *settings,
                  struct problem *problem);
