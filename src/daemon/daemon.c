#include "daemon/daemon.h"

#include <stdlib.h>
#include <string.h>
#include <systemd/sd-daemon.h>
#include <systemd/sd-device.h>
#include <systemd/sd-event.h>
#include <unistd.h>

#include "daemon/show.h"
#include "display/console.h"
#include "util/alloc.h"
#include "util/clock.h"
#include "util/log.h"

#define US_PER_S UINT64_C(1000000)
#define POLL_US (2 * US_PER_S)
#define REPORT_US (3600 * US_PER_S)
#define EXACT_US 1 /* a timer's accuracy; 0 would allow a quarter of a second */

struct daemon {
    sd_event *loop;
    sd_device_monitor *hotplug;
    sd_event_source *frame_timer, *flips;
    struct console console;
    struct show show;
};

static bool succeeds(int result, const char *aim)
{
    if (result < 0)
        log_error("cannot %s: %s", aim, strerror(-result));
    return result >= 0;
}

static int on_readable(sd_event_source *source, int fd, uint32_t events, void *context)
{
    (void)events;
    struct daemon *daemon = context;
    if (source == daemon->flips)
        show_read_flip(&daemon->show);
    else if (fd == seat_fd(daemon->show.seat))
        show_read_input(&daemon->show);
    else if (console_asks_to_quit())
        return sd_event_exit(daemon->loop, EXIT_SUCCESS);
    return 0;
}

/* A finished flip is read before its deadline is judged, however long the process was held up. */
static bool watch_flips(struct daemon *daemon)
{
    const struct card *card = daemon->show.outlet.card;
    if (!card || daemon->flips)
        return true;
    int result = sd_event_add_io(daemon->loop, &daemon->flips, card->fd, EPOLLIN, on_readable, daemon);
    return succeeds(result, "watch the card") &&
           succeeds(sd_event_source_set_priority(daemon->flips, SD_EVENT_PRIORITY_IMPORTANT), "rank flips");
}

static bool find_screen(struct daemon *daemon, bool probes)
{
    return show_find_screen(&daemon->show, probes) && watch_flips(daemon);
}

static int on_hotplug(sd_device_monitor *monitor, sd_device *device, void *context)
{
    (void)monitor;
    (void)device;
    struct daemon *daemon = context;
    return find_screen(daemon, true) ? 0 : sd_event_exit(daemon->loop, EXIT_FAILURE);
}

static int repeat(sd_event_source *timer, uint64_t delay_us)
{
    int result = sd_event_source_set_time_relative(timer, delay_us);
    return result < 0 ? result : sd_event_source_set_enabled(timer, SD_EVENT_ONESHOT);
}

/* Not every change sends an event: a splash screen lets go in silence. A stroke is not disturbed for it. */
static int on_poll(sd_event_source *timer, uint64_t time_us, void *context)
{
    (void)time_us;
    struct daemon *daemon = context;
    bool is_busy = daemon->show.outlet.display && show_activity(&daemon->show) == ACTIVITY_PAINTING;
    if (!is_busy && !find_screen(daemon, false))
        return sd_event_exit(daemon->loop, EXIT_FAILURE);
    return repeat(timer, POLL_US);
}

static int on_report(sd_event_source *timer, uint64_t time_us, void *context)
{
    (void)time_us;
    struct daemon *daemon = context;
    timing_report(&daemon->show.timing);
    return repeat(timer, REPORT_US);
}

static int on_frame(sd_event_source *timer, uint64_t time_us, void *context)
{
    (void)timer;
    (void)time_us;
    struct daemon *daemon = context;
    show_act(&daemon->show);
    return 0;
}

static int schedule_frame(sd_event_source *timer, void *context)
{
    struct daemon *daemon = context;
    int64_t due_ns = show_due_ns(&daemon->show);
    uint64_t due_us = due_ns > 0 ? (uint64_t)(due_ns / NS_PER_US) + 1 : 0;
    return sd_event_source_set_time(timer, due_ns == CLOCK_NEVER ? UINT64_MAX : due_us);
}

static bool start_timers(struct daemon *daemon)
{
    sd_event *loop = daemon->loop;
    int result =
        sd_event_add_time(loop, &daemon->frame_timer, CLOCK_MONOTONIC, 0, EXACT_US, on_frame, daemon);
    if (result >= 0)
        result = sd_event_source_set_enabled(daemon->frame_timer, SD_EVENT_ON);
    if (result >= 0)
        result = sd_event_source_set_prepare(daemon->frame_timer, schedule_frame);
    if (result >= 0)
        result = sd_event_add_time_relative(loop, NULL, CLOCK_MONOTONIC, POLL_US, 0, on_poll, daemon);
    if (result >= 0)
        result = sd_event_add_time_relative(loop, NULL, CLOCK_MONOTONIC, REPORT_US, 0, on_report, daemon);
    if (result >= 0)
        result = sd_event_set_watchdog(loop, true);
    return succeeds(result, "start the timers");
}

static bool watch_hotplug(struct daemon *daemon)
{
    int result = sd_device_monitor_new(&daemon->hotplug);
    if (result >= 0)
        result = sd_device_monitor_filter_add_match_subsystem_devtype(daemon->hotplug, "drm", NULL);
    if (result >= 0)
        result = sd_device_monitor_attach_event(daemon->hotplug, daemon->loop);
    if (result >= 0)
        result = sd_device_monitor_start(daemon->hotplug, on_hotplug, daemon);
    return succeeds(result, "watch for screens");
}

/* With no handler, a signal ends the loop with success. */
static bool watch_signals(struct daemon *daemon, const sigset_t *endings)
{
    signal(SIGPIPE, SIG_IGN); /* a recording or a log that nobody reads must not strand the console */
    int result = 0;
    for (int number = 1; number < SIGRTMIN && result >= 0; number++) {
        if (sigismember(endings, number))
            result = sd_event_add_signal(daemon->loop, NULL, number, NULL, NULL);
    }
    return succeeds(result, "watch for signals");
}

static bool watch_input(struct daemon *daemon, int fd)
{
    return succeeds(sd_event_add_io(daemon->loop, NULL, fd, EPOLLIN, on_readable, daemon), "watch for input");
}

static bool start(struct daemon *daemon, const struct settings *settings, const char *record_path)
{
    console_take(&daemon->console, getenv("NOTIFY_SOCKET") != NULL);
    if (daemon->console.reads_keys && !watch_input(daemon, STDIN_FILENO))
        return false;
    if (!show_init(&daemon->show, settings, record_path) ||
        !watch_input(daemon, seat_fd(daemon->show.seat)) || !watch_hotplug(daemon) ||
        !find_screen(daemon, true))
        return false;
    show_act(&daemon->show);
    return start_timers(daemon);
}

static bool finish(struct daemon *daemon)
{
    sd_event_source_unref(daemon->frame_timer);
    sd_event_source_unref(daemon->flips);
    sd_device_monitor_unref(daemon->hotplug);
    sd_event_unref(daemon->loop);
    bool is_complete = show_finish(&daemon->show);
    console_restore(&daemon->console);
    return is_complete;
}

static bool serve(struct daemon *daemon)
{
    sd_notify(0, "READY=1");
    if (daemon->console.reads_keys)
        log_info("press Esc or Ctrl-C to quit");
    int result = sd_event_loop(daemon->loop);
    sd_notify(0, "STOPPING=1");
    return succeeds(result, "run the event loop") && result == EXIT_SUCCESS;
}

bool daemon_run(const struct settings *settings, const char *record_path, const sigset_t *endings)
{
    struct daemon *daemon = alloc_zeroed(1, sizeof *daemon);
    bool succeeded = succeeds(sd_event_new(&daemon->loop), "start the event loop") &&
                     watch_signals(daemon, endings) && start(daemon, settings, record_path) && serve(daemon);
    succeeded &= finish(daemon);
    free(daemon);
    return succeeded;
}
