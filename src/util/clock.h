#pragma once

#include <time.h>

#include "util/maths.h"

#define CLOCK_NEVER INT64_MAX

/* The clock that libinput, KMS and the event loop share. */
static inline int64_t clock_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_S + now.tv_nsec;
}
