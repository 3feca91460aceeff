#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define NS_PER_S INT64_C(1000000000)
#define PI 3.14159265358979F

/* NaN gives `low`. */
static inline float clampf(float value, float low, float high)
{
    return value > low ? (value < high ? value : high) : low;
}

static inline int clampi(int value, int low, int high)
{
    return value > low ? (value < high ? value : high) : low;
}

static inline float mixf(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float smoothstepf(float low, float high, float value)
{
    float t = clampf((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline int divide_up(int value, int divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline float radians(float degrees)
{
    return degrees * (PI / 180);
}

static inline double seconds_of(int64_t time_ns)
{
    return (double)time_ns / NS_PER_S;
}

static inline int64_t sooner(int64_t a_ns, int64_t b_ns)
{
    return a_ns < b_ns ? a_ns : b_ns;
}

static inline int64_t nanoseconds_of(double time_s)
{
    return llround(time_s * NS_PER_S);
}
