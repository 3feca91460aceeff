#include "input/device/node.h"

#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "input/device/gauge.h"
#include "util/alloc.h"

struct node {
    int fd;
    struct libevdev *evdev;
    int64_t report_time_ns;
    unsigned pressure_code;
    struct gauge pressure, size;
};

static bool attach(struct node *node)
{
    if (libevdev_new_from_fd(node->fd, &node->evdev) < 0 ||
        libevdev_set_clock_id(node->evdev, CLOCK_MONOTONIC) < 0)
        return false;
    node->pressure_code = libevdev_get_num_slots(node->evdev) > 0 ? ABS_MT_PRESSURE : ABS_PRESSURE;
    gauge_init(&node->pressure, libevdev_get_abs_maximum(node->evdev, node->pressure_code));
    return true;
}

struct node *node_open(const char *path)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    struct node *node = alloc_zeroed(1, sizeof *node);
    node->fd = fd;
    if (attach(node))
        return node;
    node_close(node);
    return NULL;
}

void node_close(struct node *node)
{
    if (!node)
        return;
    libevdev_free(node->evdev);
    close(node->fd);
    free(node);
}

bool node_is_gone(const struct node *node)
{
    int version;
    return ioctl(node->fd, EVIOCGVERSION, &version) < 0;
}

/* After dropped events, reading on without the SYNC flag makes libevdev fetch the present state itself. */
static void read_until(struct node *node, int64_t time_ns)
{
    while (node->report_time_ns < time_ns) {
        struct input_event event;
        int result = libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_NORMAL, &event);
        if (result < 0)
            return;
        if (event.type == EV_SYN && event.code == SYN_REPORT)
            node->report_time_ns = event.input_event_sec * NS_PER_S + event.input_event_usec * NS_PER_US;
    }
}

/* It is 0 for an axis that is missing, and on old panels that have no slots. */
static int reading(const struct node *node, int slot, unsigned code)
{
    return slot < 0 ? libevdev_get_event_value(node->evdev, EV_ABS, code)
                    : libevdev_get_slot_value(node->evdev, (unsigned)slot, code);
}

/* The kernel gives sizes in the units of position, unless the axis has a resolution of its own. */
static int size_units_per_mm(const struct node *node)
{
    int own = libevdev_get_abs_resolution(node->evdev, ABS_MT_TOUCH_MAJOR);
    return own ? own : libevdev_get_abs_resolution(node->evdev, ABS_MT_POSITION_X);
}

void node_complete_touch(struct node *node, int slot, struct sample *sample)
{
    read_until(node, sample->time_ns);
    sample->pressure = gauge_pressure(&node->pressure, reading(node, slot, node->pressure_code));
    sample->size_mm =
        gauge_size_mm(&node->size, reading(node, slot, ABS_MT_TOUCH_MAJOR), size_units_per_mm(node));
}

bool node_is_pressed(struct node *node, int64_t time_ns)
{
    read_until(node, time_ns);
    return libevdev_get_event_value(node->evdev, EV_KEY, BTN_LEFT);
}
