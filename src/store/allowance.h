#pragma once

#include "store/packed_patch.h"

/*
 * Rations writes, for the SD card's sake: a store of 400 MB that gains 500 MB a day, so that no day takes 1
 * GB. The emptier it is, the coarser changes are saved. All zeros is full.
 */
struct allowance {
    double used_bytes;
    int64_t time_ns;
};

void allowance_spend(struct allowance *allowance, int64_t bytes);

/* The last save of a visit stays on the disk for long, so it is coarse only when little is left. */
enum fidelity allowance_grant(struct allowance *allowance, int64_t now_ns, bool is_last);
