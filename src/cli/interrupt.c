#include "cli/interrupt.h"

#include "util/maths.h"

static const int signals[] = {SIGHUP, SIGINT, SIGTERM};

void interrupt_hold(struct interrupt *interrupt)
{
    sigemptyset(&interrupt->held);
    for (size_t i = 0; i < LENGTH(signals); i++) {
        struct sigaction action;
        sigaction(signals[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) /* as under nohup; held, it would count */
            sigaddset(&interrupt->held, signals[i]);
    }
    sigprocmask(SIG_BLOCK, &interrupt->held, NULL);
}

bool interrupt_is_waiting(const struct interrupt *interrupt)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < LENGTH(signals); i++) {
        if (sigismember(&pending, signals[i]) && sigismember(&interrupt->held, signals[i]))
            return true;
    }
    return false;
}

void interrupt_release(const struct interrupt *interrupt)
{
    sigprocmask(SIG_UNBLOCK, &interrupt->held, NULL);
}
