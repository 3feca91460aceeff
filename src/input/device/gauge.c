#include "input/device/gauge.h"

#include "util/maths.h"

#define GUESSED_SHARE_OF_RANGE 0.3F
#define GUESS_WEIGHT 100
#define WEIGHT_LIMIT 10000 /* some minutes of painting */
#define LARGEST_TOUCH_MM 100

void gauge_init(struct gauge *gauge, int maximum)
{
    *gauge = (struct gauge){.typical = GUESSED_SHARE_OF_RANGE * (float)maximum, .weight = GUESS_WEIGHT};
}

static bool take(struct gauge *gauge, int reading)
{
    if (reading <= 0)
        return false;
    if (!gauge->first)
        gauge->first = reading;
    gauge->has_varied |= reading != gauge->first;
    gauge->weight = fminf(gauge->weight + 1, WEIGHT_LIMIT);
    gauge->typical = mixf(gauge->typical, (float)reading, 1 / gauge->weight);
    return gauge->has_varied;
}

float gauge_pressure(struct gauge *gauge, int reading)
{
    return take(gauge, reading) ? clampf(0.5F * (float)reading / gauge->typical, 0, 1) : 0;
}

float gauge_size_mm(struct gauge *gauge, int reading, int units_per_mm)
{
    if (!take(gauge, reading) || units_per_mm <= 0)
        return 0;
    float size_mm = (float)reading / (float)units_per_mm;
    return size_mm <= LARGEST_TOUCH_MM ? size_mm : 0;
}
