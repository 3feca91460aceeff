#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Limits a rate: each use is paid for in time, and only so much may be owed. All zeros owes nothing. */
struct ration {
    int64_t paid_off_ns;
};

static inline void ration_charge(struct ration *ration, int64_t now_ns, int64_t cost_ns)
{
    ration->paid_off_ns = (ration->paid_off_ns > now_ns ? ration->paid_off_ns : now_ns) + cost_ns;
}

/* Charges, unless more than `credit_ns` is owed already. */
static inline bool ration_take(struct ration *ration, int64_t now_ns, int64_t cost_ns, int64_t credit_ns)
{
    if (ration->paid_off_ns - now_ns > credit_ns)
        return false;
    ration_charge(ration, now_ns, cost_ns);
    return true;
}

/* For ink that a sender asks for: 200 strokes, 10,000 moves or 40 screens of travel a second. */
static inline bool ration_take_ink(struct ration *ration, int64_t now_ns, bool begins, float screens)
{
    return ration_take(ration, now_ns, begins ? 5000000 : 100000 + (int64_t)(screens * 25e6F), 250000000);
}
