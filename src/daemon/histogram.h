#pragma once

#include <stdint.h>

#define HISTOGRAM_BINS 10000 /* of 0.1 ms; the last takes everything longer */

/* Durations, in fixed memory. All zeros is empty. */
struct histogram {
    uint32_t bins[HISTOGRAM_BINS];
    uint32_t count;
    int64_t longest_ns;
};

struct percentiles {
    uint32_t count;
    double median_ms, p95_ms, p99_ms, longest_ms;
};

void histogram_add(struct histogram *histogram, int64_t duration_ns);
double histogram_percentile_ms(const struct histogram *histogram, int percent);
struct percentiles histogram_summarise(const struct histogram *histogram);

/* Logs one line, unless it is empty, and empties it. */
void histogram_report(struct histogram *histogram, const char *name);
