#include "daemon/cues.h"

#include <stdlib.h>
#include <string.h>
#include <systemd/sd-device.h>

#include "display/console.h"
#include "util/alloc.h"
#include "util/clock.h"
#include "util/log.h"

#define US_PER_S UINT64_C(1000000)
#define REPORT_US (3600 * US_PER_S)
#define EXACT_US 1 /* a timer's accuracy; 0 would allow a quarter of a second */

struct cues {
    struct show *show;
    bool is_kiosk;
    sd_device_monitor *hotplug;
    sd_event_source *input, *flips, *act, *report, *leave, *come_back;
};

static int on_input(sd_event_source *source, int fd, uint32_t events, void *context)
{
    (void)source;
    (void)fd;
    (void)events;
    show_read_input(context);
    return 0;
}

static int on_flip(sd_event_source *source, int fd, uint32_t events, void *context)
{
    (void)source;
    (void)fd;
    (void)events;
    show_read_flip(context);
    return 0;
}

static bool is_new_gpu(sd_device *device)
{
    sd_device_action_t action;
    const char *name;
    return sd_device_get_action(device, &action) >= 0 && action == SD_DEVICE_ADD &&
           sd_device_get_sysname(device, &name) >= 0 && strncmp(name, "renderD", strlen("renderD")) == 0;
}

static int on_hotplug(sd_device_monitor *monitor, sd_device *device, void *show)
{
    if (is_new_gpu(device))
        show_note_new_gpu(show);
    return show_find_screen(show, true) ? 0
                                        : sd_event_exit(sd_device_monitor_get_event(monitor), EXIT_FAILURE);
}

static int on_console_switch(sd_event_source *source, const struct signalfd_siginfo *signal, void *context)
{
    (void)source;
    struct cues *cues = context;
    bool is_leaving = (int)signal->ssi_signo == CONSOLE_LEAVE_SIGNAL;
    show_set_in_front(cues->show, !is_leaving);
    seat_hold_keyboards(cues->show->intake.seat, cues->is_kiosk && !is_leaving);
    if (is_leaving)
        console_allow_switch();
    return 0;
}

static int on_report(sd_event_source *timer, uint64_t time_us, void *context)
{
    (void)time_us;
    struct show *show = context;
    timing_report(&show->timing);
    int result = sd_event_source_set_time_relative(timer, REPORT_US);
    return result < 0 ? result : sd_event_source_set_enabled(timer, SD_EVENT_ONESHOT);
}

static int on_due(sd_event_source *timer, uint64_t time_us, void *show)
{
    (void)time_us;
    return show_act(show) ? 0 : sd_event_exit(sd_event_source_get_event(timer), EXIT_FAILURE);
}

static int schedule(sd_event_source *timer, void *show)
{
    int64_t due_ns = show_due_ns(show);
    return sd_event_source_set_time(timer, due_ns > 0 ? (uint64_t)(due_ns / NS_PER_US) + 1 : 0);
}

static int start_timers(struct cues *cues, sd_event *loop)
{
    int result = sd_event_add_time(loop, &cues->act, CLOCK_MONOTONIC, 0, EXACT_US, on_due, cues->show);
    if (result >= 0)
        result = sd_event_source_set_enabled(cues->act, SD_EVENT_ON);
    if (result >= 0)
        result = sd_event_source_set_prepare(cues->act, schedule);
    if (result >= 0)
        result = sd_event_add_time_relative(loop, &cues->report, CLOCK_MONOTONIC, REPORT_US, 0, on_report,
                                            cues->show);
    return result;
}

/* sd-event can block the signal itself only from systemd 252, and JetPack 6 has 249. */
static int watch_console(struct cues *cues, sd_event *loop, sd_event_source **source, int number)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, number);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return sd_event_add_signal(loop, source, number, on_console_switch, cues);
}

static int watch_show(struct cues *cues, sd_event *loop)
{
    struct show *show = cues->show;
    int result = sd_event_add_io(loop, &cues->input, seat_fd(show->intake.seat), EPOLLIN, on_input, show);
    if (result >= 0)
        result = sd_event_add_io(loop, &cues->flips, show->outlet.fd, EPOLLIN, on_flip, show);
    if (result >= 0)
        result = watch_console(cues, loop, &cues->leave, CONSOLE_LEAVE_SIGNAL);
    if (result >= 0)
        result = watch_console(cues, loop, &cues->come_back, CONSOLE_RETURN_SIGNAL);
    return result;
}

static int watch_hotplug(struct cues *cues, sd_event *loop)
{
    int result = sd_device_monitor_new(&cues->hotplug);
    if (result >= 0)
        result = sd_device_monitor_filter_add_match_subsystem_devtype(cues->hotplug, "drm", NULL);
    if (result >= 0)
        result = sd_device_monitor_attach_event(cues->hotplug, loop);
    return result < 0 ? result : sd_device_monitor_start(cues->hotplug, on_hotplug, cues->show);
}

struct cues *cues_attach(struct show *show, sd_event *loop, bool is_kiosk)
{
    struct cues *cues = alloc_zeroed(1, sizeof *cues);
    cues->show = show;
    cues->is_kiosk = is_kiosk;
    seat_hold_keyboards(show->intake.seat, is_kiosk);
    int result = watch_show(cues, loop);
    if (result >= 0)
        result = watch_hotplug(cues, loop);
    if (result >= 0)
        result = start_timers(cues, loop);
    if (result < 0)
        log_error("cannot watch for screens and touches: %s", strerror(-result));
    if (result >= 0 && show_find_screen(show, true) && show_act(show))
        return cues;
    cues_detach(cues);
    return NULL;
}

void cues_detach(struct cues *cues)
{
    if (!cues)
        return;
    sd_event_source *sources[] = {cues->input,  cues->flips, cues->act,
                                  cues->report, cues->leave, cues->come_back};
    for (size_t i = 0; i < LENGTH(sources); i++)
        sd_event_source_unref(sources[i]);
    sd_device_monitor_unref(cues->hotplug);
    free(cues);
}
