/*
 * Reading is rationed. Once the credit is used up the socket is left alone for a while, and the
 * kernel drops what does not fit. So a flood takes a small and fixed share of the loop's time.
 */
#include "daemon/remote.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "daemon/herald.h"
#include "daemon/orders.h"
#include "input/osc/tuio.h"
#include "util/alloc.h"
#include "util/clock.h"
#include "util/log.h"

#define MESSAGE_COST_NS (40 * NS_PER_US) /* also of a packet, and of each 256 bytes in it */
#define READING_CREDIT_NS (NS_PER_S / 100)
#define WARNING_COST_NS (60 * NS_PER_S)
#define WARNING_CREDIT_NS (9 * WARNING_COST_NS)
#define RETRY_NS (2 * NS_PER_S)
#define ACCURACY_US 1000

struct remote {
    struct steward *steward;
    sd_event_source *timer;
    sd_event_source *listener; /* it owns its socket */
    struct osc_settings applied;
    struct problem listening_fault, sending_fault;
    int64_t retry_ns;
    struct ration reading, warnings;
    bool is_pausing;
    uint64_t unreported; /* refusals */
    struct datagram datagram;
    struct tuio tuio;
    struct orders orders;
    struct herald herald;
};

static void warn(struct remote *remote, const char *subject, const struct problem *problem)
{
    if (!ration_take(&remote->warnings, clock_now_ns(), WARNING_COST_NS, WARNING_CREDIT_NS)) {
        remote->unreported++;
        return;
    }
    if (remote->unreported)
        log_warning("OSC: %ju more refusals were not logged", (uintmax_t)remote->unreported);
    remote->unreported = 0;
    log_warning("OSC: %.80s: %s", subject, problem->text);
}

static void take_message(void *context, const struct osc_message *message)
{
    struct remote *remote = context;
    struct problem problem;
    ration_charge(&remote->reading, clock_now_ns(), MESSAGE_COST_NS);
    bool is_tuio = strncmp(message->address, "/tuio/", strlen("/tuio/")) == 0;
    if (is_tuio ? !tuio_take(&remote->tuio, message, &problem)
                : !orders_take(&remote->orders, message, remote->tuio.time_ns, &problem))
        warn(remote, message->address, &problem);
}

static void take_datagram(struct remote *remote, int64_t now_ns)
{
    struct datagram *datagram = &remote->datagram;
    ration_charge(&remote->reading, now_ns, MESSAGE_COST_NS * (int64_t)(1 + datagram->size / 256));
    struct vec2 sheet_mm = remote->steward->show.easel.placement.sheet_mm;
    remote->tuio.outlet.surface_mm2 = sheet_mm.x * sheet_mm.y;
    tuio_begin_packet(&remote->tuio, endpoint_host(&datagram->sender), now_ns - datagram->age_ns);
    struct problem problem;
    if (datagram->size > DATAGRAM_LIMIT_BYTES)
        problem_describe(&problem, "a packet may have at most %d bytes", DATAGRAM_LIMIT_BYTES);
    else if (osc_unpack(datagram->bytes, datagram->size, take_message, remote, &problem))
        return;
    warn(remote, remote->tuio.host.text, &problem);
}

static int on_datagram(sd_event_source *source, int socket, uint32_t events, void *context)
{
    (void)events;
    struct remote *remote = context;
    int64_t start_ns = clock_now_ns();
    while (remote->reading.paid_off_ns < start_ns + READING_CREDIT_NS) {
        if (!datagram_receive(&remote->datagram, socket))
            return 0;
        take_datagram(remote, clock_now_ns());
    }
    remote->is_pausing = true;
    return sd_event_source_set_enabled(source, SD_EVENT_OFF);
}

static int64_t resume_ns(const struct remote *remote)
{
    return remote->is_pausing ? remote->reading.paid_off_ns - READING_CREDIT_NS / 2 : CLOCK_NEVER;
}

static bool start_listening(struct remote *remote, struct problem *problem)
{
    struct endpoint endpoint;
    if (!endpoint_parse(&endpoint, remote->applied.address, remote->applied.port, problem))
        return false;
    int socket = endpoint_listen(&endpoint, problem);
    if (socket < 0)
        return false;
    int result = sd_event_add_io(sd_event_source_get_event(remote->timer), &remote->listener, socket, EPOLLIN,
                                 on_datagram, remote);
    if (result < 0) {
        close(socket);
        return problem_refuse(problem, "%s", strerror(-result));
    }
    sd_event_source_set_io_fd_own(remote->listener, true);
    log_info("taking OSC and TUIO on %s, UDP port %d", remote->applied.address, remote->applied.port);
    return true;
}

static void stop_listening(struct remote *remote)
{
    remote->listener = sd_event_source_disable_unref(remote->listener);
    remote->is_pausing = false;
    tuio_finish(&remote->tuio);
}

static void open_sockets(struct remote *remote)
{
    const struct osc_settings *wanted = &remote->applied;
    struct problem problem;
    remote->listening_fault.text[0] = remote->sending_fault.text[0] = '\0';
    if (wanted->port && !remote->listener && !start_listening(remote, &problem))
        problem_describe(&remote->listening_fault, "cannot listen on osc.address %s, port %d: %s",
                         wanted->address, wanted->port, problem.text);
    if (*wanted->send_to && !remote->herald.easel &&
        !herald_open(&remote->herald, &remote->steward->show.easel, wanted->send_to, &problem))
        problem_describe(&remote->sending_fault, "cannot send to osc.send_to: %s", problem.text);
    else if (remote->herald.error)
        problem_describe(&remote->sending_fault, "cannot send to osc.send_to: %s%s",
                         strerror(remote->herald.error),
                         remote->herald.error == EPERM ? "; run moyun doctor" : "");
}

static bool listens_elsewhere(const struct remote *remote)
{
    const struct osc_settings *wanted = &remote->steward->settings.osc;
    return wanted->port != remote->applied.port || strcmp(wanted->address, remote->applied.address) != 0;
}

static bool sends_elsewhere(const struct remote *remote)
{
    return strcmp(remote->steward->settings.osc.send_to, remote->applied.send_to) != 0;
}

static int64_t sockets_due_ns(const struct remote *remote)
{
    if (listens_elsewhere(remote) || sends_elsewhere(remote))
        return 0;
    return *remote->listening_fault.text || *remote->applied.send_to ? remote->retry_ns : CLOCK_NEVER;
}

/* At boot the address may not be there yet. */
static void follow_settings(struct remote *remote)
{
    if (listens_elsewhere(remote))
        stop_listening(remote);
    if (sends_elsewhere(remote))
        herald_close(&remote->herald);
    remote->applied = remote->steward->settings.osc;
    remote->retry_ns = clock_now_ns() + RETRY_NS;
    open_sockets(remote);
    const struct problem *fault =
        *remote->listening_fault.text ? &remote->listening_fault : &remote->sending_fault;
    if (*fault->text && strcmp(fault->text, remote->steward->remote_fault.text) != 0)
        log_error("%s", fault->text);
    remote->steward->remote_fault = *fault;
}

int64_t remote_due_ns(const struct remote *remote)
{
    const int64_t dues_ns[] = {sockets_due_ns(remote), resume_ns(remote), tuio_due_ns(&remote->tuio),
                               orders_due_ns(&remote->orders), herald_due_ns(&remote->herald)};
    int64_t due_ns = CLOCK_NEVER;
    for (size_t i = 0; i < LENGTH(dues_ns); i++)
        due_ns = sooner(due_ns, dues_ns[i]);
    return due_ns;
}

void remote_act(struct remote *remote)
{
    int64_t now_ns = clock_now_ns();
    if (now_ns >= sockets_due_ns(remote))
        follow_settings(remote);
    if (now_ns >= resume_ns(remote)) {
        remote->is_pausing = false;
        sd_event_source_set_enabled(remote->listener, SD_EVENT_ON);
    }
    tuio_expire(&remote->tuio, now_ns);
    struct problem problem;
    if (!orders_act(&remote->orders, &problem))
        warn(remote, "/moyun/play", &problem);
    herald_act(&remote->herald);
}

static int on_due(sd_event_source *timer, uint64_t time_us, void *remote)
{
    (void)timer;
    (void)time_us;
    remote_act(remote);
    return 0;
}

static int schedule(sd_event_source *timer, void *remote)
{
    int64_t due_ns = remote_due_ns(remote);
    return sd_event_source_set_time(timer,
                                    due_ns == CLOCK_NEVER ? UINT64_MAX : (uint64_t)(due_ns / NS_PER_US) + 1);
}

static void take_event(void *intake, const struct seat_event *event)
{
    intake_take(intake, event);
}

struct remote *remote_open(struct steward *steward, sd_event *loop)
{
    struct remote *remote = alloc_zeroed(1, sizeof *remote);
    remote->steward = steward;
    remote->tuio.outlet = (struct tuio_outlet){.take = take_event, .context = &steward->show.intake};
    orders_init(&remote->orders, steward);
    int result = sd_event_add_time(loop, &remote->timer, CLOCK_MONOTONIC, 0, ACCURACY_US, on_due, remote);
    if (result >= 0)
        result = sd_event_source_set_enabled(remote->timer, SD_EVENT_ON);
    if (result >= 0)
        result = sd_event_source_set_prepare(remote->timer, schedule);
    if (result >= 0) {
        follow_settings(remote);
        return remote;
    }
    log_error("cannot start show control: %s", strerror(-result));
    remote_close(remote);
    return NULL;
}

void remote_close(struct remote *remote)
{
    if (!remote)
        return;
    stop_listening(remote);
    orders_finish(&remote->orders);
    herald_close(&remote->herald);
    sd_event_source_disable_unref(remote->timer);
    free(remote);
}
