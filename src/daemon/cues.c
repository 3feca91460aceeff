#include "daemon/cues.h"

#include <stdlib.h>
#include <string.h>
#include <systemd/sd-device.h>

#include "util/alloc.h"
#include "util/clock.h"
#include "util/log.h"

#define US_PER_S UINT64_C(1000000)
#define POLL_US US_PER_S
#define REPORT_US (3600 * US_PER_S)
#define EXACT_US 1 /* a timer's accuracy; 0 would allow a quarter of a second */

struct cues {
    struct show *show;
    sd_event *loop;
    sd_device_monitor *hotplug;
    sd_event_source *input, *flips, *frame, *poll, *report;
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

/* A finished flip is read before its deadline is judged, however long the process was held up. */
static int watch_flips(struct cues *cues)
{
    const struct card *card = cues->show->outlet.card;
    if (!card || cues->flips)
        return 0;
    int result = sd_event_add_io(cues->loop, &cues->flips, card->fd, EPOLLIN, on_flip, cues->show);
    return result < 0 ? result : sd_event_source_set_priority(cues->flips, SD_EVENT_PRIORITY_IMPORTANT);
}

static int find_screen(struct cues *cues, bool probes)
{
    bool goes_on = show_find_screen(cues->show, probes) && watch_flips(cues) >= 0;
    return goes_on ? 0 : sd_event_exit(cues->loop, EXIT_FAILURE);
}

static int on_hotplug(sd_device_monitor *monitor, sd_device *device, void *context)
{
    (void)monitor;
    (void)device;
    return find_screen(context, true);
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
    struct cues *cues = context;
    if (!cues->show->outlet.display || show_activity(cues->show) != ACTIVITY_PAINTING)
        find_screen(cues, false);
    return repeat(timer, POLL_US);
}

static int on_report(sd_event_source *timer, uint64_t time_us, void *context)
{
    (void)time_us;
    struct show *show = context;
    timing_report(&show->timing);
    return repeat(timer, REPORT_US);
}

static int on_frame(sd_event_source *timer, uint64_t time_us, void *context)
{
    (void)timer;
    (void)time_us;
    show_act(context);
    return 0;
}

static int schedule_frame(sd_event_source *timer, void *context)
{
    int64_t due_ns = show_due_ns(context);
    uint64_t due_us = due_ns > 0 ? (uint64_t)(due_ns / NS_PER_US) + 1 : 0;
    return sd_event_source_set_time(timer, due_ns == CLOCK_NEVER ? UINT64_MAX : due_us);
}

static int start_timers(struct cues *cues)
{
    sd_event *loop = cues->loop;
    int result = sd_event_add_time(loop, &cues->frame, CLOCK_MONOTONIC, 0, EXACT_US, on_frame, cues->show);
    if (result >= 0)
        result = sd_event_source_set_enabled(cues->frame, SD_EVENT_ON);
    if (result >= 0)
        result = sd_event_source_set_prepare(cues->frame, schedule_frame);
    if (result >= 0)
        result = sd_event_add_time_relative(loop, &cues->poll, CLOCK_MONOTONIC, POLL_US, 0, on_poll, cues);
    if (result >= 0)
        result = sd_event_add_time_relative(loop, &cues->report, CLOCK_MONOTONIC, REPORT_US, 0, on_report,
                                            cues->show);
    return result;
}

static int watch_devices(struct cues *cues)
{
    int result =
        sd_event_add_io(cues->loop, &cues->input, seat_fd(cues->show->seat), EPOLLIN, on_input, cues->show);
    if (result >= 0)
        result = sd_device_monitor_new(&cues->hotplug);
    if (result >= 0)
        result = sd_device_monitor_filter_add_match_subsystem_devtype(cues->hotplug, "drm", NULL);
    if (result >= 0)
        result = sd_device_monitor_attach_event(cues->hotplug, cues->loop);
    return result < 0 ? result : sd_device_monitor_start(cues->hotplug, on_hotplug, cues);
}

struct cues *cues_attach(struct show *show, sd_event *loop)
{
    struct cues *cues = alloc_zeroed(1, sizeof *cues);
    *cues = (struct cues){.show = show, .loop = loop};
    int result = watch_devices(cues);
    if (result >= 0)
        result = start_timers(cues);
    if (result < 0)
        log_error("cannot watch for screens and touches: %s", strerror(-result));
    if (result < 0 || !show_find_screen(show, true) || watch_flips(cues) < 0) {
        cues_detach(cues);
        return NULL;
    }
    show_act(show);
    return cues;
}

void cues_detach(struct cues *cues)
{
    if (!cues)
        return;
    sd_event_source *sources[] = {cues->input, cues->flips, cues->frame, cues->poll, cues->report};
    for (size_t i = 0; i < LENGTH(sources); i++)
        sd_event_source_unref(sources[i]);
    sd_device_monitor_unref(cues->hotplug);
    free(cues);
}
