#pragma once

#include <signal.h>
#include <stdbool.h>

#include "settings/settings.h"

/*
 * Shows the sheet until Esc or one of the `endings`, which the caller has blocked. `record_path` may be NULL.
 * Logs why it fails.
 */
bool daemon_run(const struct settings *settings, const char *record_path, const sigset_t *endings);
