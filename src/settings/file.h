#pragma once

#include <stdio.h>

#include "settings/settings.h"
#include "util/problem.h"

const char *settings_default_path(void);

/* Lays an INI file over the settings: all of it, or on failure none. NULL is the default file, if any. */
bool settings_read_file(struct settings *settings, const char *path, struct problem *problem);

/* Every setting, as a config file. */
void settings_print(const struct settings *settings, FILE *stream);
