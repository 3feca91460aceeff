#include "daemon/show.h"

#include <GLES3/gl31.h>

#include "daemon/cursor.h"
#include "util/clock.h"

#define FLIP_PATIENCE_NS (3 * NS_PER_S)
#define CURSOR_LINGER_NS (3 * NS_PER_S)

bool show_init(struct show *show, const struct settings *settings, const char *record_path)
{
    show->settings = settings;
    show->record_path = record_path;
    show->outlet.settings = &settings->display;
    show->seat = seat_open();
    return show->seat;
}

bool show_finish(struct show *show)
{
    seat_close(show->seat);
    timing_report(&show->timing);
    bool is_complete = easel_finish(&show->easel);
    outlet_finish(&show->outlet);
    return is_complete;
}

static bool move_to_screen(struct show *show, const struct screen *screen)
{
    show->output = (struct output){
        .width_px = screen->mode.hdisplay,
        .height_px = screen->mode.vdisplay,
        .rotation_deg = show->settings->display.rotation_deg,
        .breathes = true,
        .is_live = true,
    };
    if (!show->easel.engine && !easel_init(&show->easel, show->settings, &show->output, show->record_path))
        return false;
    easel_lay_on(&show->easel, &show->output);
    pacer_init(&show->pacer, mode_refresh_hz(&screen->mode));
    show->needs_frame = true;
    return true;
}

static void forget_flips(struct show *show)
{
    show->flip_deadline_ns = 0;
    show->pacer.last_flip = (struct flip){0};
    timing_note_rest(&show->timing);
}

bool show_find_screen(struct show *show, bool probes)
{
    enum outlet_change change = outlet_refresh(&show->outlet, probes);
    if (change != OUTLET_NEW_DISPLAY)
        return change == OUTLET_SAME;
    forget_flips(show);
    return !show->outlet.display || move_to_screen(show, display_screen(show->outlet.display));
}

static void take(struct show *show, const struct sample *sample)
{
    easel_take(&show->easel, sample);
    timing_note_input(&show->timing, sample->time_ns);
    if (sample->is_from_mouse)
        show->cursor_until_ns = sample->time_ns + CURSOR_LINGER_NS;
    show->needs_frame = true;
}

void show_read_input(struct show *show)
{
    struct sample samples[64];
    for (size_t count; (count = seat_read(show->seat, samples, LENGTH(samples))) > 0;) {
        for (size_t i = 0; i < count && show->easel.engine; i++)
            take(show, &samples[i]);
    }
}

enum activity show_activity(const struct show *show)
{
    if (!show->easel.engine)
        return ACTIVITY_NONE;
    if (show->needs_frame || !engine_is_still(show->easel.engine))
        return ACTIVITY_PAINTING;
    return show->outlet.display && show->settings->paper.breathing > 0 ? ACTIVITY_BREATHING : ACTIVITY_NONE;
}

void show_read_flip(struct show *show)
{
    struct flip flip;
    if (!display_read_flip(show->outlet.display, show->outlet.card, &flip))
        return;
    pacer_note_flip(&show->pacer, flip);
    show->flip_deadline_ns = 0;
    timing_note_flip(&show->timing, flip.time_ns);
    if (show_activity(show) != ACTIVITY_PAINTING)
        timing_note_rest(&show->timing);
}

int64_t show_due_ns(const struct show *show)
{
    return show->flip_deadline_ns ? show->flip_deadline_ns
                                  : pacer_next_start_ns(&show->pacer, show_activity(show));
}

/* With no screen the ink still spreads and dries. True if a flip is pending. */
static bool present(struct show *show, bool has_cursor)
{
    if (!show->outlet.display) {
        glFinish();
        return false;
    }
    engine_present(show->easel.engine, &show->output);
    if (has_cursor)
        cursor_draw(&show->easel.placement, &show->output);
    return outlet_submit(&show->outlet) == SUBMISSION_PENDING;
}

static void draw_frame(struct show *show)
{
    show_read_input(show);
    enum activity activity = show_activity(show);
    int64_t start_ns = clock_now_ns();
    bool has_cursor = start_ns < show->cursor_until_ns;
    show->needs_frame = has_cursor;
    easel_advance(&show->easel, start_ns, pacer_tick_limit(&show->pacer, ENGINE_TICK_NS));
    bool is_pending = present(show, has_cursor);

    int64_t end_ns = clock_now_ns();
    pacer_note_frame(&show->pacer, activity, start_ns, end_ns);
    if (!is_pending) {
        forget_flips(show);
        return;
    }
    show->flip_deadline_ns = end_ns + FLIP_PATIENCE_NS;
    if (activity == ACTIVITY_PAINTING)
        timing_note_frame(&show->timing, end_ns - start_ns);
}

void show_act(struct show *show)
{
    if (clock_now_ns() < show_due_ns(show))
        return;
    if (!show->flip_deadline_ns) {
        draw_frame(show);
        return;
    }
    outlet_drop_display(&show->outlet, "the driver never finished a page flip");
    forget_flips(show);
}
