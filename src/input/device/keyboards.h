#pragma once

#include <pthread.h>
#include <stdbool.h>

#define KEYBOARD_LIMIT 64

/*
 * Turning the console's keyboard off does not stop SysRq, nor a keyboard's power and sleep keys. Grabbing the
 * device does. Any thread may call these.
 */
struct keyboards {
    pthread_mutex_t lock;
    int fds[KEYBOARD_LIMIT]; /* borrowed */
    int count;
    bool are_held;
};

void keyboards_init(struct keyboards *keyboards);

/* Tell it of every node that is opened and closed. It picks those with such keys. */
void keyboards_offer(struct keyboards *keyboards, int fd);
void keyboards_withdraw(struct keyboards *keyboards, int fd);

void keyboards_hold(struct keyboards *keyboards, bool are_held);
