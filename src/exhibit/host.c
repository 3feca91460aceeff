#include "exhibit/host.h"

#include "seal/carving.h"
#include "sim/sheet.h"
#include "util/clock.h"

static void paint(void *context, const struct contact *contact)
{
    struct host *host = context;
    host->sink.take(host->sink.context, &(struct stroke_event){STROKE_CONTACT, *contact});
}

static void act(void *context, enum well well, int station)
{
    struct host *host = context;
    if (well == WELL_PRINT)
        host->sink.take(host->sink.context, &(struct stroke_event){STROKE_PRINT, {.time_ns = host->time_ns}});
    else if (host->board.can_keep)
        host->keep_requests |= 1U << station;
}

static void paint_board(struct host *host)
{
    const struct sheet *sheet = engine_sheet(host->engine);
    host->seal = host->settings->seal;
    board_paint(&host->board, &host->wells.layout, sheet->model.pixel_mm.x, &sheet->seals.face);
}

void host_init(struct host *host, struct engine *engine, const struct settings *settings, uint32_t seed,
               struct host_sink sink)
{
    struct vec2 sheet_mm = engine_sheet_mm(engine);
    *host = (struct host){engine, settings, .sink = sink, .time_ns = engine_time_ns(engine)};
    engine_let_fade(engine);
    wells_init(&host->wells, settings, sheet_mm, seed, (struct wells_sink){paint, act, host});
    paint_board(host);
    host->attract = attract_create(&(struct attract_setup){settings, sheet_mm, engine_default_brush(settings),
                                                           seed, host->time_ns, paint, host});
}

void host_finish(struct host *host)
{
    /* A recording goes on with the next engine, and must not be left with a brush down. */
    if (host->attract)
        attract_interrupt(host->attract, host->time_ns);
    wells_cancel_all(&host->wells, host->time_ns);
    attract_destroy(host->attract);
    board_finish(&host->board);
    *host = (struct host){0};
}

void host_retune(struct host *host)
{
    if (wells_retune(&host->wells) || !carving_is_same(&host->seal, &host->settings->seal))
        paint_board(host);
    host->attract_due_ns = 0;
}

void host_take(struct host *host, const struct contact *contact)
{
    attract_notice(host->attract, contact);
    wells_take(&host->wells, contact);
}

void host_yield(struct host *host, int64_t time_ns)
{
    attract_interrupt(host->attract, time_ns);
}

static void clear_sheet(struct host *host, int64_t time_ns)
{
    host->sink.take(host->sink.context, &(struct stroke_event){STROKE_CLEAR, {.time_ns = time_ns}});
}

static bool keeps_everything(const struct host *host)
{
    return host->settings->exhibit.fade_s == 0;
}

/* Its unfinished picture would pass for a visitor's, and be kept for good. */
void host_withdraw(struct host *host, int64_t time_ns)
{
    bool would_stay =
        attract_owns_sheet(host->attract) && keeps_everything(host) && !engine_basin(host->engine);
    host_yield(host, time_ns);
    if (would_stay)
        clear_sheet(host, time_ns);
}

/* A picture that a visitor interrupts goes too, but only as much of it as was there when they came. */
static void grant_wish(struct host *host)
{
    enum attract_wish wish = attract_wish(host->attract);
    if (wish != ATTRACT_WISH_ROOM)
        host->arrived_ns = host->time_ns;
    engine_renew(host->engine, wish == ATTRACT_WISH_FRESH_SHEET ? INT64_MAX
                               : wish == ATTRACT_WISH_ROOM      ? host->arrived_ns
                                                                : 0);
}

/* The sheet is blank already, but a recording knows nothing of fading. */
static void note_fresh_sheet(struct host *host, int64_t time_ns)
{
    bool is_renewing = attract_phase(host->attract) == ATTRACT_RENEWING;
    bool is_clean = engine_is_clean(host->engine);
    bool hides_kept_paper = engine_basin(host->engine) && keeps_everything(host);
    if (is_renewing && is_clean && host->saw_old_ink && !hides_kept_paper)
        clear_sheet(host, time_ns);
    host->saw_old_ink = is_renewing && !is_clean;
}

/* Kept ink on paper goes only when somebody clears it, so the painter need not keep looking. */
static bool waits_for_staff(const struct host *host)
{
    return host->saw_old_ink && attract_wish(host->attract) == ATTRACT_WISH_NONE &&
           !engine_basin(host->engine);
}

void host_advance(struct host *host, int64_t time_ns)
{
    note_fresh_sheet(host, time_ns);
    const struct attract_sheet sheet = {engine_is_clean(host->engine), keeps_everything(host)};
    host->attract_due_ns = attract_advance(host->attract, time_ns, sheet);
    if (waits_for_staff(host))
        host->attract_due_ns = CLOCK_NEVER;
    grant_wish(host);
    host->time_ns = time_ns;
    wells_advance(&host->wells, time_ns);
}

void host_draw(struct host *host, const struct output *output)
{
    board_draw(&host->board, &host->wells, output, host->time_ns);
}

enum stir host_stir(const struct host *host, int64_t time_ns)
{
    const int64_t soon_ns = time_ns + HOST_LOOKAHEAD_NS;
    if (!engine_is_still(host->engine) || wells_are_held(&host->wells) ||
        attract_phase(host->attract) == ATTRACT_PAINTING)
        return STIR_QUICK;
    bool is_slow = engine_drifts(host->engine, soon_ns) || host->attract_due_ns <= soon_ns ||
                   host->time_ns < wells_settled_ns(&host->wells) ||
                   host->time_ns < board_settled_ns(&host->board);
    return is_slow ? STIR_SLOW : STIR_NONE;
}
