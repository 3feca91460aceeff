#pragma once

#include <signal.h>
#include <stdbool.h>

/* Holds back the signals that would end the process, so that it can tidy up first. */
struct interrupt {
    sigset_t held;
};

/* Call it before any thread starts. */
void interrupt_hold(struct interrupt *interrupt);

/* Both take a zeroed one too. Releasing lets a waiting signal end the process. */
bool interrupt_is_waiting(const struct interrupt *interrupt);
void interrupt_release(const struct interrupt *interrupt);
