#include "store/allowance.h"

#include "util/maths.h"

#define STORE_BYTES 350e6
#define GAIN_BYTES_PER_S (500e6 / 86400)

void allowance_spend(struct allowance *allowance, int64_t bytes)
{
    allowance->used_bytes += (double)bytes;
}

enum fidelity allowance_grant(struct allowance *allowance, int64_t now_ns, bool is_last)
{
    allowance->used_bytes =
        fmax(0, allowance->used_bytes - GAIN_BYTES_PER_S * seconds_of(now_ns - allowance->time_ns));
    allowance->time_ns = now_ns;
    double used = allowance->used_bytes / STORE_BYTES;
    if (used >= 1)
        return FIDELITY_EIGHTH;
    if (is_last || used < 0.4)
        return FIDELITY_ROUNDED;
    return used < 0.8 ? FIDELITY_HALF : FIDELITY_QUARTER;
}
