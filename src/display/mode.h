#pragma once

#include <stdbool.h>
#include <xf86drmMode.h>

#include "settings/settings.h"

double mode_refresh_hz(const drmModeModeInfo *mode);
bool mode_equals(const drmModeModeInfo *a, const drmModeModeInfo *b);
bool mode_satisfies(const drmModeModeInfo *mode, const struct display_mode_setting *wanted);

/* The wanted mode if it is listed. Otherwise the preferred one, unless a smaller one spares us 30 Hz. */
const drmModeModeInfo *mode_choose(const drmModeModeInfo *modes, int count,
                                   const struct display_mode_setting *wanted);
