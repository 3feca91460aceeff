#include "util/log.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static enum log_level threshold = LOG_LEVEL_INFO;

void log_set_level(enum log_level level)
{
    threshold = level;
}

/* Children of a service inherit the variable, whatever their standard error has become. */
static bool is_journal(void)
{
    const char *journal = getenv("JOURNAL_STREAM");
    struct stat status;
    if (!journal || fstat(STDERR_FILENO, &status) != 0)
        return false;
    char own[48];
    snprintf(own, sizeof own, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return strcmp(own, journal) == 0;
}

void log_write(enum log_level level, const char *format, ...)
{
    static const char *const journal_priorities[] = {"<3>", "<4>", "<6>", "<7>"};
    static const char *const labels[] = {"error: ", "warning: ", "", ""};
    if (level > threshold)
        return;

    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++) {
        if (iscntrl((unsigned char)*c))
            *c = '?';
    }

    if (is_journal())
        fprintf(stderr, "%s%s\n", journal_priorities[level], line);
    else
        fprintf(stderr, "%s: %s%s\n", program_invocation_short_name, labels[level], line);
}
