#pragma once

#include <stdbool.h>
#include <stdint.h>

/* One line on standard error that is rewritten in place. It shows only on a terminal. Starts zeroed. */
struct progress {
    int64_t next_ns;
    bool is_shown;
};

/* Cheap enough to call on every step: it writes ten times a second at most. */
void progress_show(struct progress *progress, const char *format, ...) __attribute__((format(printf, 2, 3)));
void progress_erase(struct progress *progress);
