#include "daemon/histogram.h"

#include <inttypes.h>
#include <string.h>

#include "util/log.h"
#include "util/maths.h"

#define BIN_NS (NS_PER_S / 10000)

static double milliseconds_of(int64_t duration_ns)
{
    return seconds_of(duration_ns) * 1000;
}

void histogram_add(struct histogram *histogram, int64_t duration_ns)
{
    int64_t bin = duration_ns > 0 ? (duration_ns + BIN_NS / 2) / BIN_NS : 0;
    histogram->bins[bin < HISTOGRAM_BINS ? bin : HISTOGRAM_BINS - 1]++;
    histogram->count++;
    if (duration_ns > histogram->longest_ns)
        histogram->longest_ns = duration_ns;
}

double histogram_percentile_ms(const struct histogram *histogram, int percent)
{
    uint64_t seen = 0;
    for (int bin = 0; bin < HISTOGRAM_BINS - 1; bin++) {
        seen += histogram->bins[bin];
        if (seen * 100 >= (uint64_t)histogram->count * (uint64_t)percent)
            return milliseconds_of(bin * BIN_NS);
    }
    return milliseconds_of(histogram->longest_ns);
}

struct percentiles histogram_summarise(const struct histogram *histogram)
{
    return (struct percentiles){
        .count = histogram->count,
        .median_ms = histogram_percentile_ms(histogram, 50),
        .p95_ms = histogram_percentile_ms(histogram, 95),
        .p99_ms = histogram_percentile_ms(histogram, 99),
        .longest_ms = milliseconds_of(histogram->longest_ns),
    };
}

void histogram_report(struct histogram *histogram, const char *name)
{
    struct percentiles seen = histogram_summarise(histogram);
    if (seen.count > 0)
        log_info("%s: median %.1f ms, 95%% %.1f, 99%% %.1f, longest %.1f, over %" PRIu32 " frames", name,
                 seen.median_ms, seen.p95_ms, seen.p99_ms, seen.longest_ms, seen.count);
    memset(histogram, 0, sizeof *histogram);
}
