#pragma once

#include "input/score.h"

#define SCORE_LOADER_LIMIT_MB 16

/* Reads a stroke file on a thread of its own, so that no frame waits for it. */
struct score_loader;

/* `file` stays the caller's, and `name` is for messages. The settings give its brush, if it names none. */
struct score_loader *score_loader_start(int file, const char *name, const struct settings *settings,
                                        struct problem *problem);
bool score_loader_is_done(const struct score_loader *loader);

/* Waits for it, and frees it. Finish the score either way. */
bool score_loader_finish(struct score_loader *loader, struct score *score, struct problem *problem);
