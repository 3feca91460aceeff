/*
 * The kernel queues only about eight reports of a device, which is 40 ms of a pen. A slow frame, a mode
 * change or a shader compilation outlasts that, so a thread does nothing but drain libinput into a pipe. It
 * alone touches libinput while it runs, and it ends when the pipe's other end is closed.
 */
#include "input/device/seat.h"

#include <errno.h>
#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <libudev.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "input/device/device.h"
#include "input/device/keyboards.h"
#include "util/alloc.h"
#include "util/log.h"
#include "util/text.h"

#define PIPE_BYTES (1 << 20) /* three seconds of 32 fingers */

struct seat {
    struct libinput *libinput;
    struct keyboards keyboards;
    uint32_t serial;
    int read_fd, write_fd;
    pthread_t thread;
    bool has_thread;
};

static int open_node(const char *path, int flags, void *context)
{
    struct seat *seat = context;
    int fd = open(path, flags | O_CLOEXEC);
    if (fd >= 0) {
        keyboards_offer(&seat->keyboards, fd);
        return fd;
    }
    int error = errno;
    log_warning("cannot open %s: %s%s", path, strerror(error),
                error == EACCES ? " (the user must be in the group input)" : "");
    return -error;
}

static void close_node(int fd, void *context)
{
    struct seat *seat = context;
    keyboards_withdraw(&seat->keyboards, fd);
    close(fd);
}

__attribute__((format(printf, 3, 0))) static void relay_log(struct libinput *libinput,
                                                            enum libinput_log_priority priority,
                                                            const char *format, va_list arguments)
{
    (void)libinput;
    char line[512];
    vsnprintf(line, sizeof line, format, arguments);
    /* It counts lost events as mere information, though they break strokes. */
    if (priority >= LIBINPUT_LOG_PRIORITY_ERROR || strstr(line, "SYN_DROPPED"))
        log_warning("libinput: %s", text_trim(line));
}

static void send_event(struct seat *seat, struct seat_event event)
{
    /* It blocks while the pipe is full, so it can only fail once the reader has gone. */
    while (write(seat->write_fd, &event, sizeof event) < 0 && errno == EINTR)
        continue;
}

static void add_device(struct seat *seat, struct libinput_device *source)
{
    struct device *device = device_create(source, ++seat->serial);
    libinput_device_set_user_data(source, device);
    if (device)
        send_event(seat, (struct seat_event){SEAT_DEVICE_ADDED, .device = *device_info(device)});
}

static void remove_device(struct seat *seat, struct libinput_device *source)
{
    struct device *device = libinput_device_get_user_data(source);
    if (device)
        send_event(seat, (struct seat_event){SEAT_DEVICE_REMOVED, .device = *device_info(device)});
    device_destroy(device);
    libinput_device_set_user_data(source, NULL);
}

static void handle_key(struct seat *seat, struct libinput_event_keyboard *key)
{
    const char *name = libevdev_event_code_get_name(EV_KEY, libinput_event_keyboard_get_key(key));
    if (name && libinput_event_keyboard_get_key_state(key) == LIBINPUT_KEY_STATE_PRESSED)
        send_event(seat, (struct seat_event){SEAT_KEY_PRESSED, .key = name + strlen("KEY_")});
}

static void handle(struct seat *seat, struct libinput_event *event)
{
    struct libinput_device *source = libinput_event_get_device(event);
    struct device *device = libinput_device_get_user_data(source);
    enum libinput_event_type type = libinput_event_get_type(event);
    struct sample sample;
    if (type == LIBINPUT_EVENT_DEVICE_ADDED)
        add_device(seat, source);
    else if (type == LIBINPUT_EVENT_DEVICE_REMOVED)
        remove_device(seat, source);
    else if (type == LIBINPUT_EVENT_KEYBOARD_KEY)
        handle_key(seat, libinput_event_get_keyboard_event(event));
    else if (device && device_translate(device, event, &sample))
        send_event(seat, (struct seat_event){SEAT_SAMPLE, .sample = sample});
}

static void drain(struct seat *seat)
{
    libinput_dispatch(seat->libinput);
    for (struct libinput_event *event; (event = libinput_get_event(seat->libinput));) {
        handle(seat, event);
        libinput_event_destroy(event);
    }
}

static void *drain_until_closed(void *context)
{
    struct seat *seat = context;
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);

    struct pollfd watched[] = {{.fd = seat->write_fd},
                               {.fd = libinput_get_fd(seat->libinput), .events = POLLIN}};
    while (!watched[0].revents) {
        drain(seat);
        poll(watched, LENGTH(watched), -1);
    }
    libinput_suspend(seat->libinput);
    drain(seat);
    return NULL;
}

static bool start_libinput(struct seat *seat)
{
    static const struct libinput_interface interface = {open_node, close_node};
    struct udev *udev = udev_new();
    seat->libinput = udev ? libinput_udev_create_context(&interface, seat, udev) : NULL;
    udev_unref(udev);
    if (!seat->libinput)
        return false;
    libinput_log_set_handler(seat->libinput, relay_log);
    libinput_log_set_priority(seat->libinput, LIBINPUT_LOG_PRIORITY_INFO);
    return libinput_udev_assign_seat(seat->libinput, "seat0") == 0;
}

static bool start_thread(struct seat *seat)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return false;
    seat->read_fd = ends[0];
    seat->write_fd = ends[1];
    fcntl(seat->read_fd, F_SETFL, O_NONBLOCK);
    fcntl(seat->read_fd, F_SETPIPE_SZ, PIPE_BYTES);
    errno = pthread_create(&seat->thread, NULL, drain_until_closed, seat);
    seat->has_thread = errno == 0;
    return seat->has_thread;
}

struct seat *seat_open(void)
{
    struct seat *seat = alloc_zeroed(1, sizeof *seat);
    seat->read_fd = seat->write_fd = -1;
    keyboards_init(&seat->keyboards);
    if (start_libinput(seat) && start_thread(seat))
        return seat;
    log_error("cannot watch the input devices: %s", strerror(errno));
    seat_close(seat);
    return NULL;
}

void seat_close(struct seat *seat)
{
    if (!seat)
        return;
    close(seat->read_fd);
    if (seat->has_thread)
        pthread_join(seat->thread, NULL);
    close(seat->write_fd);
    libinput_unref(seat->libinput);
    free(seat);
}

void seat_hold_keyboards(struct seat *seat, bool are_held)
{
    keyboards_hold(&seat->keyboards, are_held);
}

int seat_fd(const struct seat *seat)
{
    return seat->read_fd;
}

/* A write this small is atomic, so the pipe only ever holds whole events. */
size_t seat_read(struct seat *seat, struct seat_event *events, size_t limit)
{
    ssize_t bytes = read(seat->read_fd, events, limit * sizeof *events);
    return bytes > 0 ? (size_t)bytes / sizeof *events : 0;
}
