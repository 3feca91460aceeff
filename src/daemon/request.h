#pragma once

#include "daemon/message.h"
#include "daemon/score_loader.h"
#include "daemon/steward.h"

/* One thing that a client has asked for. docs/control.md lists them. */
struct request {
    struct steward *steward;
    struct message asked, reply;
    struct problem problem;
    bool has_snapshot;
    uint64_t awaited_save;
    struct score_loader *loader;
};

/* Reads it from a socket that is ready. One that makes no sense gets a refusal. */
void request_init(struct request *request, struct steward *steward, int socket);
void request_finish(struct request *request);

/* True once the reply is ready. Until then call it from time to time. Without `may_last`, slow ones are
 * refused. */
bool request_pursue(struct request *request, bool may_last);
