#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "fake.h"
#include "support.h"
#include "util/log.h"

struct fake fake;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t clock, struct timespec *time)
{
    if (clock != CLOCK_MONOTONIC)
        return (int)syscall(SYS_clock_gettime, clock, time);
    *time = (struct timespec){fake.now_ns / NS_PER_S, fake.now_ns % NS_PER_S};
    return 0;
}

void log_write(enum log_level level, const char *format, ...)
{
    if (level == LOG_LEVEL_DEBUG)
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    flockfile(stderr);
    size_t used = strlen(fake.log);
    snprintf(fake.log + used, sizeof fake.log - used, "%s\n", line);
    fake.log_lines++;
    funlockfile(stderr);
}

struct seat *seat_open(void)
{
    return (struct seat *)fake.events;
}

void seat_close(struct seat *seat __attribute__((unused)))
{
}

size_t seat_read(struct seat *seat __attribute__((unused)), struct seat_event *events, size_t limit)
{
    size_t count = fake.event_count < limit ? fake.event_count : limit;
    memcpy(events, fake.events, count * sizeof *events);
    fake.event_count -= count;
    memmove(fake.events, fake.events + count, fake.event_count * sizeof *events);
    return count;
}
