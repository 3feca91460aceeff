#pragma once

#include "input/voices.h"
#include "settings/settings.h"

/* Paints while nobody is there. It is handed the engine's time, and it never clears the sheet itself. */
struct attract;

#define ATTRACT_REST_S 45 /* for a finished picture to dry and be seen */
#define ATTRACT_ROOM_S 20 /* how long it wishes for room */

enum attract_phase {
    ATTRACT_WAITING,
    ATTRACT_RENEWING,
    ATTRACT_PREPARING,
    ATTRACT_PAINTING,
    ATTRACT_RESTING
};

enum attract_wish {
    ATTRACT_WISH_NONE,
    ATTRACT_WISH_ROOM,        /* a visitor has just come: the ink from before that may fade early */
    ATTRACT_WISH_FRESH_SHEET, /* all the ink should fade */
};

struct attract_setup {
    const struct settings *settings; /* borrowed, and read afresh at every call */
    struct vec2 sheet_mm;
    struct brush_spec brush; /* for a drawing that names none */
    uint32_t seed;           /* should differ from one start to the next */
    int64_t time_ns;         /* counts as the last touch */
    contact_handler *handler;
    void *context;
};

struct attract_sheet {
    bool is_clear;         /* enough to begin a picture on; blank, if it keeps everything */
    bool keeps_everything; /* then it wishes away only a picture of its own that nobody has touched */
};

struct attract *attract_create(const struct attract_setup *setup);
void attract_destroy(struct attract *attract);

/* Every contact from elsewhere, before the engine gets it: the painter lifts its brush there and then. */
void attract_notice(struct attract *attract, const struct contact *contact);

/* As a tap would, for whatever else wants the sheet: a cue, a calibration, a new engine. */
void attract_interrupt(struct attract *attract, int64_t time_ns);

/* Hands over the contacts up to that time. Returns when to call again, or INT64_MAX; sooner does no harm. */
int64_t attract_advance(struct attract *attract, int64_t time_ns, struct attract_sheet sheet);

enum attract_phase attract_phase(const struct attract *attract);
enum attract_wish attract_wish(const struct attract *attract);

/* Nobody has touched it since the painter began on it. */
bool attract_owns_sheet(const struct attract *attract);
