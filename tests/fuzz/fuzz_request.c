/* Any packet on the control socket gets a reply that can be sent, from a daemon that has no screen yet. */
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/request.h"
#include "fuzz.h"

static void override_nothing(const void *context, struct settings *settings)
{
    (void)context;
    (void)settings;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Its config cannot be read, so a reload writes nothing. */
    static struct steward steward = {.source = {"/", override_nothing, NULL}};
    settings_init(&steward.settings);
    steward.show.settings = &steward.settings;
    steward.show.outlet.settings = &steward.settings.display;
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0, ends) == 0);
    require(write(ends[0], data, size) == (ssize_t)size);
    struct request request;
    request_init(&request, &steward, ends[1]);
    require(request_pursue(&request, true) && message_send(ends[1], &request.reply, &(struct problem){0}));
    request_finish(&request);
    struct message reply;
    require(message_receive(ends[0], &reply, &(struct problem){0}));
    message_finish(&reply);
    close(ends[0]);
    close(ends[1]);
    return 0;
}
