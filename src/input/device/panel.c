#include "input/device/panel.h"

#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "input/device/gauge.h"
#include "util/alloc.h"

struct panel {
    int fd;
    struct libevdev *evdev;
    int64_t report_time_ns;
    unsigned pressure_code;
    struct gauge pressure, size;
};

/* A panel that has fingers but no slots numbers them differently from libinput, so they cannot be matched. */
static bool has_more_to_say(const struct panel *panel)
{
    if (libevdev_has_event_code(panel->evdev, EV_ABS, ABS_MT_POSITION_X) &&
        libevdev_get_num_slots(panel->evdev) < 1)
        return false;
    return libevdev_has_event_code(panel->evdev, EV_ABS, panel->pressure_code) ||
           libevdev_has_event_code(panel->evdev, EV_ABS, ABS_MT_TOUCH_MAJOR);
}

static bool attach(struct panel *panel)
{
    if (libevdev_new_from_fd(panel->fd, &panel->evdev) < 0 ||
        libevdev_set_clock_id(panel->evdev, CLOCK_MONOTONIC) < 0)
        return false;
    panel->pressure_code = libevdev_get_num_slots(panel->evdev) > 0 ? ABS_MT_PRESSURE : ABS_PRESSURE;
    gauge_init(&panel->pressure, libevdev_get_abs_maximum(panel->evdev, panel->pressure_code));
    return has_more_to_say(panel);
}

struct panel *panel_open(const char *path)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    struct panel *panel = alloc_zeroed(1, sizeof *panel);
    panel->fd = fd;
    if (attach(panel))
        return panel;
    panel_close(panel);
    return NULL;
}

void panel_close(struct panel *panel)
{
    if (!panel)
        return;
    libevdev_free(panel->evdev);
    close(panel->fd);
    free(panel);
}

/* After dropped events, reading on without the SYNC flag makes libevdev fetch the present state itself. */
static void read_until(struct panel *panel, int64_t time_ns)
{
    struct input_event event;
    while (panel->report_time_ns < time_ns &&
           libevdev_next_event(panel->evdev, LIBEVDEV_READ_FLAG_NORMAL, &event) >= 0) {
        if (event.type == EV_SYN && event.code == SYN_REPORT)
            panel->report_time_ns = event.input_event_sec * NS_PER_S + event.input_event_usec * NS_PER_US;
    }
}

static int reading(const struct panel *panel, int slot, unsigned code)
{
    return slot < 0 ? libevdev_get_event_value(panel->evdev, EV_ABS, code)
                    : libevdev_get_slot_value(panel->evdev, (unsigned)slot, code);
}

/* The kernel gives sizes in the units of position, unless the axis has a resolution of its own. */
static int size_units_per_mm(const struct panel *panel)
{
    int own = libevdev_get_abs_resolution(panel->evdev, ABS_MT_TOUCH_MAJOR);
    return own ? own : libevdev_get_abs_resolution(panel->evdev, ABS_MT_POSITION_X);
}

void panel_complete(struct panel *panel, int slot, struct sample *sample)
{
    if (!panel)
        return;
    read_until(panel, sample->time_ns);
    sample->pressure = gauge_pressure(&panel->pressure, reading(panel, slot, panel->pressure_code));
    sample->size_mm =
        gauge_size_mm(&panel->size, reading(panel, slot, ABS_MT_TOUCH_MAJOR), size_units_per_mm(panel));
}
