#pragma once

#include "input/voices.h"
#include "painter/drawing.h"

struct player_sink {
    void (*take)(void *context, const struct stroke_event *event);
    void *context;
};

/* Performs a score in real time, beside the visitors. All zeros is silent. Times are the engine's. */
struct player {
    struct score score;
    size_t next;
    struct player_sink sink;
    int64_t shift_ns;
    struct page page;
    struct vec2 sheet_mm;
    struct voices voices;
};

/* A silent player takes the score over. Its sheet is shown whole and centred, and its first event comes now.
 */
void player_start(struct player *player, struct score *score, struct vec2 sheet_mm, int64_t time_ns,
                  struct player_sink sink);

/* Cancels the contacts that are down. */
void player_stop(struct player *player, int64_t time_ns);

void player_advance(struct player *player, int64_t time_ns);

/* INT64_MAX if it is silent. */
int64_t player_next_ns(const struct player *player);
