#pragma once

#include "daemon/message.h"

/*
 * Asks the running daemon, and waits for its answer. docs/control.md lists the requests. The words end with
 * NULL, and `file` stays the caller's. Finish the reply either way.
 *
 * Example: "calibrate" with "start", "status" or "stop" answers with the members "phase" and "news".
 */
bool control_ask(const char *const *words, int file, struct message *reply, struct problem *problem);
