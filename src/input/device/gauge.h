#pragma once

#include <stdbool.h>

/* One axis of a touch panel. Many panels advertise one and then send a constant, which must not count. */
struct gauge {
    int first;
    bool has_varied;
    float typical; /* the mean of recent readings */
    float weight;  /* how many readings `typical` stands for */
};

void gauge_init(struct gauge *gauge, int maximum);

/* Both take a reading, and return 0 where it means nothing. */

/* Pressure has no unit, so it is judged against what is typical of this panel, which gives 0.5. */
float gauge_pressure(struct gauge *gauge, int reading);
float gauge_size_mm(struct gauge *gauge, int reading, int units_per_mm);
