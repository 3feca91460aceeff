#pragma once

#include "settings/settings.h"
#include "sim/seals.h"
#include "util/problem.h"

/* From the settings' image or text. With neither, and on failure too, it is the built-in 墨韵. */
bool carving_make(struct seal_face *face, const struct seal_settings *settings, struct problem *problem);

bool carving_is_same(const struct seal_settings *a, const struct seal_settings *b);
