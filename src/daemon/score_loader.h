#pragma once

#include "daemon/commission.h"
#include "painter/drawing.h"

/* Prepares a score on a thread of its own, so that no frame waits for it. */
struct score_loader;

/* `file` stays the caller's, and `name` is for messages. The settings give its brush, if it names none. */
struct score_loader *score_loader_start(int file, const char *name, const struct settings *settings,
                                        struct problem *problem);
struct score_loader *score_loader_commission(const struct commission *commission);
bool score_loader_is_done(const struct score_loader *loader);

/* Waits for it, and frees it. Finish the score either way. */
bool score_loader_finish(struct score_loader *loader, struct score *score, struct problem *problem);

/* The same, for a score that nobody wants. It takes NULL. */
void score_loader_abandon(struct score_loader *loader);
