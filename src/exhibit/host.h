#pragma once

#include "exhibit/engine.h"
#include "input/stroke_reader.h"
#include "painter/attract.h"
#include "wells/board.h"

#define HOST_LOOKAHEAD_NS (2 * NS_PER_S)

struct host_sink {
    void (*take)(void *context, const struct stroke_event *event); /* for the engine */
    void *context;
};

enum stir {
    STIR_NONE,
    STIR_SLOW, /* a few frames a second will do */
    STIR_QUICK,
};

/*
 * Makes an engine an exhibit: it offers the wells, lets old ink fade, and paints when nobody is there. It is
 * handed the engine's time.
 */
struct host {
    struct engine *engine;
    const struct settings *settings;
    struct seal_settings seal; /* that the wells show */
    struct host_sink sink;
    struct wells wells;
    struct board board;
    struct attract *attract;
    int64_t time_ns, attract_due_ns;
    int64_t arrived_ns;     /* when somebody last took the sheet over from the painter */
    bool saw_old_ink;       /* that the painter waits to be rid of */
    unsigned keep_requests; /* a bit for each station whose keep well was held; whoever serves it clears it */
};

/* Engine and settings are borrowed, and the host must not move. The seed should differ from start to start.
 */
void host_init(struct host *host, struct engine *engine, const struct settings *settings, uint32_t seed,
               struct host_sink sink);
void host_finish(struct host *host);

/* After the engine has taken new settings. */
void host_retune(struct host *host);

/* A visitor's contact, which may be meant for a well. */
void host_take(struct host *host, const struct contact *contact);

/* Somebody else wants the sheet now, so the painter stands back. */
void host_yield(struct host *host, int64_t time_ns);

/* The same, when nobody wants the sheet: it is not seen, or its engine is about to go. */
void host_withdraw(struct host *host, int64_t time_ns);

/* Before the engine's advance to that time. */
void host_advance(struct host *host, int64_t time_ns);

/* Over a frame that the engine has presented. */
void host_draw(struct host *host, const struct output *output);

/* How the frame may change within the lookahead from that time, breathing aside, unless somebody comes. */
enum stir host_stir(const struct host *host, int64_t time_ns);
