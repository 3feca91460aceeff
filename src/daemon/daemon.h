#pragma once

#include <signal.h>

#include "daemon/steward.h"

/*
 * Shows the sheet until Esc or one of the `endings`, which the caller has blocked. `record_path` may be NULL.
 * Logs why it fails.
 */
bool daemon_run(struct settings_source source, const char *record_path, const sigset_t *endings);
