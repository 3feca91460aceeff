#include "daemon/frame.h"

#include "daemon/cursor.h"
#include "util/clock.h"

/* On a GPU with no time to spare, the mirror gets one part in this many. */
#define MIRROR_RATION 8

void frame_forget_flips(struct show *show)
{
    show->pacer.last_flip = (struct flip){0};
    timing_note_rest(&show->timing);
}

/* With no screen the ink still spreads and dries. True if a flip is pending. */
static bool present_table(struct show *show, bool has_cursor)
{
    struct outlet *outlet = &show->outlet;
    const struct output *output = &outlet->table.output;
    if (!port_begin_frame(&outlet->table)) {
        glFinish();
        return false;
    }
    if (calibrator_is_active(&show->calibrator))
        slate_present(&show->calibrator.slate, output);
    else
        easel_present(&show->easel, output);
    if (has_cursor)
        cursor_draw(&show->easel.placement, output);
    return port_submit(&outlet->table, &outlet->mirror, outlet->card) == SUBMISSION_PENDING;
}

/* It misses this frame rather than hold the table up. */
static void present_mirror(struct show *show, int64_t start_ns)
{
    struct outlet *outlet = &show->outlet;
    bool is_its_turn = pacer_has_room(&show->pacer, show->mirror_cost_ns) ||
                       start_ns - show->mirror_drawn_ns >= MIRROR_RATION * show->mirror_cost_ns;
    if (!port_begin_frame(&outlet->mirror) || !is_its_turn)
        return;
    engine_present(show->easel.engine, &outlet->mirror.output);
    bool is_flip = port_submit(&outlet->mirror, &outlet->table, outlet->card) == SUBMISSION_PENDING;
    show->mirror_drawn_ns = start_ns;
    show->mirror_cost_ns = is_flip ? clock_now_ns() - start_ns : 0;
}

void frame_draw(struct show *show)
{
    show_read_input(show);
    enum activity activity = show_activity(show);
    int64_t start_ns = clock_now_ns();
    bool has_cursor = start_ns < show->cursor_until_ns;
    show->needs_frame = has_cursor;
    bool is_touched = sieve_is_touched(&show->intake.sieve);
    easel_advance(&show->easel, start_ns,
                  pacer_allow_ticks(&show->pacer, start_ns, ENGINE_TICK_NS, is_touched));
    bool is_pending = present_table(show, has_cursor);

    int64_t end_ns = clock_now_ns();
    show->frames_drawn++;
    pacer_note_frame(&show->pacer, activity, start_ns, end_ns);
    if (!is_pending)
        frame_forget_flips(show);
    else if (activity == ACTIVITY_PAINTING)
        timing_note_frame(&show->timing, end_ns - start_ns);
    present_mirror(show, end_ns);
}
