#include "daemon/daemon.h"

#include <stdlib.h>
#include <string.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "daemon/control.h"
#include "daemon/cues.h"
#include "daemon/remote.h"
#include "display/console.h"
#include "util/alloc.h"
#include "util/clock.h"

#define PULSE_US UINT64_C(1000000)
#define FEEDS_PER_TIMEOUT 6

struct daemon {
    sd_event *loop;
    struct console console;
    struct steward steward;
    struct cues *cues;
    struct control *control;
    struct remote *remote;
    struct problem status; /* as systemd last heard it */
    int64_t feed_due_ns;
};

static bool succeeds(int result, const char *aim)
{
    if (result < 0)
        log_error("cannot %s: %s", aim, strerror(-result));
    return result >= 0;
}

static int on_key(sd_event_source *source, int fd, uint32_t events, void *context)
{
    (void)fd;
    (void)events;
    (void)context;
    return console_asks_to_quit() ? sd_event_exit(sd_event_source_get_event(source), EXIT_SUCCESS) : 0;
}

/* Complaints come first, since `systemctl status` cuts a long line short. */
static void tell_status(struct daemon *daemon)
{
    struct problem status = daemon->steward.show.outlet.table.news;
    struct complaints complaints = steward_complaints(&daemon->steward);
    while (complaints.count--)
        problem_describe(&status, "%s; %s", complaints.texts[complaints.count], status.text);
    if (strcmp(status.text, daemon->status.text) != 0)
        sd_notifyf(0, "STATUS=%.*s", (int)strcspn(status.text, "\n"), status.text);
    daemon->status = status;
}

static void feed_watchdog(struct daemon *daemon)
{
    uint64_t timeout_us;
    int64_t now_ns = clock_now_ns();
    if (now_ns < daemon->feed_due_ns || sd_watchdog_enabled(0, &timeout_us) <= 0 ||
        !show_makes_progress(&daemon->steward.show))
        return;
    sd_notify(0, "WATCHDOG=1");
    daemon->feed_due_ns = now_ns + (int64_t)(timeout_us / FEEDS_PER_TIMEOUT) * NS_PER_US;
}

static int on_pulse(sd_event_source *timer, uint64_t time_us, void *daemon)
{
    (void)time_us;
    tell_status(daemon);
    feed_watchdog(daemon);
    int result = sd_event_source_set_time_relative(timer, PULSE_US);
    return result < 0 ? result : sd_event_source_set_enabled(timer, SD_EVENT_ONESHOT);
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

static bool start(struct daemon *daemon, struct settings_source source, const char *record_path)
{
    struct steward *steward = &daemon->steward;
    bool is_service = getenv("NOTIFY_SOCKET");
    if (!steward_load(steward, source, is_service))
        return false;
    console_take(&daemon->console, is_service);
    if (daemon->console.reads_keys &&
        !succeeds(sd_event_add_io(daemon->loop, NULL, STDIN_FILENO, EPOLLIN, on_key, NULL), "watch for keys"))
        return false;
    if (!show_init(&steward->show, &steward->settings, record_path))
        return false;
    daemon->cues = cues_attach(&steward->show, daemon->loop, is_service);
    if (!daemon->cues)
        return false;
    daemon->control = control_open(steward, daemon->loop);
    daemon->remote = remote_open(steward, daemon->loop);
    return daemon->remote &&
           succeeds(sd_event_add_time_relative(daemon->loop, NULL, CLOCK_MONOTONIC, 0, 0, on_pulse, daemon),
                    "start a timer");
}

static bool finish(struct daemon *daemon)
{
    remote_close(daemon->remote);
    control_close(daemon->control);
    cues_detach(daemon->cues);
    sd_event_unref(daemon->loop);
    bool is_complete = show_finish(&daemon->steward.show);
    console_restore(&daemon->console);
    return is_complete;
}

static bool serve(struct daemon *daemon)
{
    tell_status(daemon);
    sd_notify(0, "READY=1");
    if (daemon->console.reads_keys)
        log_info("press Esc or Ctrl-C to quit");
    int result = sd_event_loop(daemon->loop);
    sd_notify(0, "STOPPING=1");
    return succeeds(result, "run the event loop") && result == EXIT_SUCCESS;
}

bool daemon_run(struct settings_source source, const char *record_path, const sigset_t *endings)
{
    struct daemon *daemon = alloc_zeroed(1, sizeof *daemon);
    bool succeeded = succeeds(sd_event_new(&daemon->loop), "start the event loop") &&
                     watch_signals(daemon, endings) && start(daemon, source, record_path) && serve(daemon);
    succeeded &= finish(daemon);
    free(daemon);
    return succeeded;
}
