#pragma once

#include "bench/fit.h"
#include "bench/measure.h"

struct bench_result {
    enum scene_kind scene;
    struct extent size;
    struct measurement measurement;
};

/* All write to standard output. */
void bench_report_table(const struct bench_result *results, int count);
void bench_report_json(const struct bench_result *results, int count);
void bench_report_fit(struct fit fit, struct extent screen);
