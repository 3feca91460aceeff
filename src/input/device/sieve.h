#pragma once

#include "input/device/haunts.h"
#include "input/device/sample.h"

enum verdict {
    VERDICT_PAINTS,
    VERDICT_PARKED, /* it paints once it moves */
    VERDICT_BARRED, /* it never will */
};

/*
 * Holds back the contacts that are nobody's brush: a parked bag, a phantom tap, and the echo from a panel
 * that is two devices. What passes is never delayed, and every contact that it lets down it also ends. It
 * reads no clock. Set `pass` and `context`, and zero the rest.
 */
struct sieve {
    sample_handler *pass;
    void *context;
    struct track {
        struct sample down;
        struct vec2 position;
        struct tap rest; /* where it came to rest last, and when */
        bool is_down, has_moved;
        enum verdict verdict;
    } tracks[CONTACT_LIMIT];
    struct twins {
        uint32_t pointer_serial, panel_serial;
    } twins[DEVICE_LIMIT];
    int twin_count;
    struct haunts haunts;
};

void sieve_take(struct sieve *sieve, const struct sample *sample);

/* Cancels the contacts that have lain still for a minute. */
void sieve_expire(struct sieve *sieve, int64_t time_ns);

/* Cancels every contact, and ignores each until it lifts. */
void sieve_bar_all(struct sieve *sieve, int64_t time_ns);

void sieve_forget_device(struct sieve *sieve, uint32_t serial, int64_t time_ns);

bool sieve_is_touched(const struct sieve *sieve);
