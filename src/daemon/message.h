#pragma once

/* What passes over the control socket: one JSON value to a packet, with at most one open file beside it. */

#include <json-c/json.h>
#include <stdbool.h>
#include <sys/un.h>

#include "util/problem.h"

#define MESSAGE_SOCKET_NAME "control"
#define MESSAGE_LIMIT_BYTES 32768
#define MESSAGE_NO_FILE (-1)

/* It owns both. */
struct message {
    json_object *body;
    int file;
};

void message_finish(struct message *message);

bool message_address(struct sockaddr_un *address, const char *path, struct problem *problem);

bool message_send(int socket, const struct message *message, struct problem *problem);

/* Finish the message either way. */
bool message_receive(int socket, struct message *message, struct problem *problem);

/* A JSON string of any bytes. Those that are not UTF-8 become question marks. */
json_object *message_text(const char *text);

/* A member of an object as text; empty if there is none. */
const char *message_member(json_object *object, const char *name);
