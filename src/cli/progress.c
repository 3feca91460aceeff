#include "cli/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "util/clock.h"

#define ERASE_TO_END "\033[K"

void progress_show(struct progress *progress, const char *format, ...)
{
    int64_t now_ns = clock_now_ns();
    if (now_ns < progress->next_ns)
        return;
    progress->next_ns = now_ns + NS_PER_S / 10;
    progress->is_shown = isatty(STDERR_FILENO);
    if (!progress->is_shown)
        return;

    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    /* With the cursor left at the start, a log line simply writes over this one. */
    fputs(ERASE_TO_END "\r", stderr);
}

void progress_erase(struct progress *progress)
{
    if (progress->is_shown)
        fputs(ERASE_TO_END, stderr);
    progress->is_shown = false;
}
