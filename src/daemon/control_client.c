#include "daemon/control_client.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "store/folder.h"

#define SERVICE_SOCKET "/run/moyun/" MESSAGE_SOCKET_NAME
#define PATIENCE_S 60

static bool connect_to(int socket, const char *path, struct problem *problem)
{
    struct sockaddr_un address;
    if (!message_address(&address, path, problem))
        return false;
    if (connect(socket, (const struct sockaddr *)&address, sizeof address) == 0)
        return true;
    if (errno == EACCES)
        return problem_refuse(problem, "%s is open only to the group moyun; join it, or use sudo", path);
    if (errno == ENOENT || errno == ECONNREFUSED)
        return problem_refuse(problem, "the daemon is not running: nothing listens on %s", path);
    return problem_refuse(problem, "cannot reach the daemon on %s: %s", path, strerror(errno));
}

/* The user's own daemon if there is one, and otherwise the service. */
static bool connect_to_daemon(int socket, struct problem *problem)
{
    const struct timeval patience = {.tv_sec = PATIENCE_S};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    return connect_to(socket, folder_path(FOLDER_RUNTIME, MESSAGE_SOCKET_NAME).text, problem) ||
           (!getenv("RUNTIME_DIRECTORY") && connect_to(socket, SERVICE_SOCKET, problem));
}

static bool exchange(int socket, const char *const *words, int file, struct message *reply,
                     struct problem *problem)
{
    struct message request = {json_object_new_array(), file};
    for (; *words; words++)
        json_object_array_add(request.body, json_object_new_string(*words));
    bool is_answered = message_send(socket, &request, problem) && message_receive(socket, reply, problem);
    json_object_put(request.body);
    if (!is_answered)
        return problem_refuse(problem, "cannot talk to the daemon: %s", problem->text);
    const char *error = message_member(reply->body, "error");
    return !*error || problem_refuse(problem, "%s", error);
}

bool control_ask(const char *const *words, int file, struct message *reply, struct problem *problem)
{
    *reply = (struct message){.file = MESSAGE_NO_FILE};
    int line = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (line < 0)
        return problem_refuse(problem, "cannot make a socket: %s", strerror(errno));
    bool succeeded = connect_to_daemon(line, problem) && exchange(line, words, file, reply, problem);
    close(line);
    return succeeded;
}
