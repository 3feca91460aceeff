#include "store/allowance.h"

#include "util/maths.h"

#define GAIN_BYTES_PER_S (500e6 / 86400)

/* Of use, up to which each fidelity is granted; and the same for a last save. */
static const double limits_bytes[2][FIDELITY_EIGHTH] = {
    {[FIDELITY_ROUNDED] = 120e6, 220e6, 300e6},
    {[FIDELITY_ROUNDED] = 340e6, 370e6, 400e6},
};

void allowance_spend(struct allowance *allowance, int64_t bytes)
{
    allowance->used_bytes += (double)bytes;
}

enum fidelity allowance_grant(struct allowance *allowance, int64_t now_ns, bool is_last)
{
    allowance->used_bytes =
        fmax(0, allowance->used_bytes - GAIN_BYTES_PER_S * seconds_of(now_ns - allowance->time_ns));
    allowance->time_ns = now_ns;
    enum fidelity fidelity = FIDELITY_ROUNDED;
    while (fidelity < FIDELITY_EIGHTH && allowance->used_bytes >= limits_bytes[is_last][fidelity])
        fidelity++;
    return fidelity;
}
