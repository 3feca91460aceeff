#include "daemon/control.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/request.h"
#include "util/alloc.h"

enum { CLIENT_LIMIT = 32, WAITING_LIMIT = 8, POLL_US = 10000 };

struct client {
    struct control *control;
    sd_event_source *source; /* NULL for a free place; it owns the socket */
    uint64_t serial;
    bool is_waiting; /* for its request to be carried out */
    struct request request;
};

struct control {
    struct steward *steward;
    struct path path;
    sd_event_source *listener, *poll;
    struct client clients[CLIENT_LIMIT];
    uint64_t accepted;
    int waiting_count;
};

static void dismiss(struct client *client)
{
    if (client->is_waiting) {
        request_finish(&client->request);
        client->control->waiting_count--;
    }
    sd_event_source_disable_unref(client->source);
    *client = (struct client){0};
}

/* A reply that does not fit at once is dropped. */
static void reply(struct client *client)
{
    message_send(sd_event_source_get_io_fd(client->source), &client->request.reply, &(struct problem){0});
    dismiss(client);
}

static void poll_later(struct control *control)
{
    int state = SD_EVENT_OFF;
    sd_event_source_get_enabled(control->poll, &state);
    if (!control->waiting_count || state != SD_EVENT_OFF)
        return;
    sd_event_source_set_time_relative(control->poll, POLL_US);
    sd_event_source_set_enabled(control->poll, SD_EVENT_ONESHOT);
}

static int on_poll(sd_event_source *timer, uint64_t time_us, void *context)
{
    (void)timer;
    (void)time_us;
    struct control *control = context;
    for (struct client *client = control->clients; client < control->clients + CLIENT_LIMIT; client++) {
        if (client->is_waiting && request_pursue(&client->request, true))
            reply(client);
    }
    poll_later(control);
    return 0;
}

static int on_request(sd_event_source *source, int socket, uint32_t events, void *context)
{
    (void)events;
    struct client *client = context;
    struct control *control = client->control;
    sd_event_source_set_enabled(source, SD_EVENT_OFF);
    request_init(&client->request, control->steward, socket);
    client->is_waiting = true;
    if (request_pursue(&client->request, control->waiting_count++ < WAITING_LIMIT))
        reply(client);
    poll_later(control);
    return 0;
}

/* When all are taken, whoever has said nothing for longest gives way. */
static struct client *make_room(struct control *control)
{
    _Static_assert(WAITING_LIMIT < CLIENT_LIMIT, "somebody is silent");
    struct client *oldest = NULL;
    for (struct client *client = control->clients; client < control->clients + CLIENT_LIMIT; client++) {
        if (!client->is_waiting && (!oldest || client->serial < oldest->serial))
            oldest = client;
    }
    dismiss(oldest);
    return oldest;
}

static int on_connection(sd_event_source *source, int listener, uint32_t events, void *context)
{
    (void)events;
    struct control *control = context;
    int socket = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0)
        return 0;
    struct client *client = make_room(control);
    if (sd_event_add_io(sd_event_source_get_event(source), &client->source, socket, EPOLLIN, on_request,
                        client) < 0) {
        close(socket);
        return 0;
    }
    sd_event_source_set_io_fd_own(client->source, true);
    client->control = control;
    client->serial = ++control->accepted;
    return 0;
}

static bool is_answered(const struct sockaddr_un *address)
{
    int probe = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (probe < 0)
        return false;
    bool answers = connect(probe, (const struct sockaddr *)address, sizeof *address) == 0 || errno == EAGAIN;
    close(probe);
    return answers;
}

/* Nobody can connect before listen(), so the mode is right in time. */
static bool listen_at(int listener, const char *path, struct problem *problem)
{
    struct sockaddr_un address;
    if (!message_address(&address, path, problem))
        return false;
    if (is_answered(&address))
        return problem_refuse(problem, "another daemon listens on %s", path);
    unlink(path);
    return (listener >= 0 && bind(listener, (const struct sockaddr *)&address, sizeof address) == 0 &&
            chmod(path, 0660) == 0 && listen(listener, 4 * CLIENT_LIMIT) == 0) ||
           problem_refuse(problem, "cannot listen on %s: %s", path, strerror(errno));
}

static bool watch(struct control *control, sd_event *loop, int listener, struct problem *problem)
{
    int result =
        sd_event_add_time_relative(loop, &control->poll, CLOCK_MONOTONIC, 0, POLL_US / 2, on_poll, control);
    if (result >= 0)
        result = sd_event_add_io(loop, &control->listener, listener, EPOLLIN, on_connection, control);
    if (result >= 0)
        result = sd_event_source_set_io_fd_own(control->listener, true);
    return result >= 0 || problem_refuse(problem, "%s", strerror(-result));
}

struct control *control_open(struct steward *steward, sd_event *loop)
{
    struct control *control = alloc_zeroed(1, sizeof *control);
    control->steward = steward;
    control->path = folder_path(FOLDER_RUNTIME, MESSAGE_SOCKET_NAME);
    folder_make(FOLDER_RUNTIME);
    int listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct problem problem;
    if (listen_at(listener, control->path.text, &problem) && watch(control, loop, listener, &problem))
        return control;
    log_warning("moyun ctl will not work: %s", problem.text);
    if (listener >= 0)
        close(listener);
    control_close(control);
    return NULL;
}

void control_close(struct control *control)
{
    if (!control)
        return;
    for (int i = 0; i < CLIENT_LIMIT; i++)
        dismiss(&control->clients[i]);
    if (control->listener)
        unlink(control->path.text);
    sd_event_source_disable_unref(control->listener);
    sd_event_source_disable_unref(control->poll);
    free(control);
}
