#include "input/device/keyboards.h"

#include <linux/input.h>
#include <stdint.h>
#include <sys/ioctl.h>

enum { WORD_BITS = 8 * sizeof(unsigned long) };

static bool has(const unsigned long *keys, int key)
{
    return keys[key / WORD_BITS] >> key % WORD_BITS & 1;
}

/* A node that paints is read twice, which a grab would stop. The board's own power button stays the staff's.
 */
static bool is_keyboard(int fd)
{
    struct input_id id = {0};
    unsigned long keys[KEY_CNT / WORD_BITS] = {0};
    ioctl(fd, EVIOCGID, &id);
    ioctl(fd, EVIOCGBIT(EV_KEY, sizeof keys), keys);
    return id.bustype != BUS_HOST && !has(keys, BTN_LEFT) && !has(keys, BTN_TOUCH) &&
           (has(keys, KEY_SYSRQ) || has(keys, KEY_POWER) || has(keys, KEY_SLEEP));
}

static void grab(int fd, bool is_held)
{
    ioctl(fd, EVIOCGRAB, (uintptr_t)is_held);
}

void keyboards_init(struct keyboards *keyboards)
{
    *keyboards = (struct keyboards){.lock = PTHREAD_MUTEX_INITIALIZER};
}

void keyboards_offer(struct keyboards *keyboards, int fd)
{
    pthread_mutex_lock(&keyboards->lock);
    if (keyboards->count < KEYBOARD_LIMIT && is_keyboard(fd)) {
        keyboards->fds[keyboards->count++] = fd;
        grab(fd, keyboards->are_held);
    }
    pthread_mutex_unlock(&keyboards->lock);
}

void keyboards_withdraw(struct keyboards *keyboards, int fd)
{
    pthread_mutex_lock(&keyboards->lock);
    for (int i = 0; i < keyboards->count; i++) {
        if (keyboards->fds[i] == fd)
            keyboards->fds[i] = keyboards->fds[--keyboards->count];
    }
    pthread_mutex_unlock(&keyboards->lock);
}

void keyboards_hold(struct keyboards *keyboards, bool are_held)
{
    pthread_mutex_lock(&keyboards->lock);
    keyboards->are_held = are_held;
    for (int i = 0; i < keyboards->count; i++)
        grab(keyboards->fds[i], are_held);
    pthread_mutex_unlock(&keyboards->lock);
}
