#include "daemon/show.h"

#include "daemon/frame.h"
#include "input/device/placement.h"
#include "settings/value.h"
#include "util/clock.h"
#include "util/text.h"

#define SEARCH_PERIOD_NS NS_PER_S
#define CHORE_PERIOD_NS (NS_PER_S / 200)
#define CURSOR_LINGER_NS (3 * NS_PER_S)

static bool takes_input(const struct show *show)
{
    return show->easel.engine && !show->outlet.is_off;
}

static void paint(struct show *show, const struct source *source, const struct sample *sample)
{
    bool is_mouse = sample->kind == DEVICE_MOUSE;
    struct sample placed = is_mouse ? *sample : placement_calibrate(&source->calibration, sample);
    easel_take(&show->easel, &placed);
    if (is_mouse)
        show->cursor_until_ns = sample->time_ns + CURSOR_LINGER_NS;
}

static void take_sample(void *context, const struct sample *sample)
{
    struct show *show = context;
    if (!takes_input(show))
        return;
    struct source *source = intake_find(&show->intake, sample->serial);
    if (calibrator_is_active(&show->calibrator))
        calibrator_take(&show->calibrator, source, sample);
    else
        paint(show, source, sample);
    timing_note_input(&show->timing, sample->time_ns);
    show->needs_frame = true;
}

static void take_key(void *context, const char *key)
{
    struct show *show = context;
    const struct setting *clear_key = setting_find("input.clear_key", &(struct problem){0});
    if (!takes_input(show) || !text_same_name(key, setting_format(clear_key, show->settings).text))
        return;
    easel_clear(&show->easel);
    show->needs_frame = true;
}

static void leave_gpu(void *context, bool is_lost)
{
    struct show *show = context;
    if (!show->easel.engine)
        return;
    sieve_bar_all(&show->intake.sieve, clock_now_ns());
    snapshot_leave_gpu(&show->snapshot);
    courier_leave_gpu(&show->courier);
    saver_wait(&show->saver);
    easel_leave_gpu(&show->easel, is_lost);
}

bool show_init(struct show *show, struct settings *settings, const char *record_path)
{
    show->settings = settings;
    show->applied = settings->display;
    show->record_path = record_path;
    return outlet_init(&show->outlet, &settings->display, leave_gpu, show) &&
           intake_init(&show->intake, (struct intake_sink){take_sample, take_key, show});
}

bool show_finish(struct show *show)
{
    intake_finish(&show->intake);
    calibrator_stop(&show->calibrator, "the daemon has stopped");
    timing_report(&show->timing);
    outlet_check_card(&show->outlet);
    courier_finish(&show->courier);
    saver_close(&show->saver);
    bool is_complete = easel_finish(&show->easel);
    outlet_finish(&show->outlet);
    return is_complete;
}

/* A GPU's driver can load after a coarse start in software, and then the file holds the finer painting. */
static bool bring_easel_back(struct show *show)
{
    struct easel *easel = &show->easel;
    int before_cells = easel->copy.planes[LAYER_CELLS].width;
    int before_px = easel->picture.width_px;
    if (!easel_return_to_gpu(easel))
        return false;
    bool is_finer =
        easel->picture.width_px > before_px || easel->copy.planes[LAYER_CELLS].width > before_cells;
    if (is_finer && !easel->worked_ns && !show->saver.saves_begun)
        saver_reopen(&show->saver);
    return true;
}

static bool bring_easel(struct show *show)
{
    if (easel_is_set_up(&show->easel))
        return bring_easel_back(show);
    if (!easel_init(&show->easel, show->settings, &show->outlet.table.output, show->record_path))
        return false;
    saver_open(&show->saver, &show->easel);
    return true;
}

/* Only the GPU can tell that a valid config asks too much of it. */
static bool give_up_sizes(struct show *show)
{
    struct settings *settings = show->settings;
    if (show->easel.engine || (!settings->display.picture_width && !settings->sim.lattice_width))
        return false;
    settings->display.picture_width = settings->sim.lattice_width = 0;
    problem_describe(&show->size_fault,
                     "the GPU cannot hold display.picture_width and sim.lattice_width; using auto");
    log_error("%s", show->size_fault.text);
    return true;
}

static bool set_up_easel(struct show *show)
{
    sieve_bar_all(&show->intake.sieve, clock_now_ns()); /* their beginnings were not seen */
    show_ask_for_patience();
    saver_wait(&show->saver);
    return bring_easel(show) || (give_up_sizes(show) && bring_easel(show));
}

bool show_find_screen(struct show *show, bool probes)
{
    struct outlet *outlet = &show->outlet;
    bool can_draw = outlet_refresh(outlet, probes);
    show->search_due_ns = clock_now_ns() + SEARCH_PERIOD_NS;
    bool sleeps_with_sheet = outlet->is_off && outlet->card && easel_is_set_up(&show->easel);
    if (!can_draw || !(outlet->table.display || sleeps_with_sheet))
        return can_draw;
    if (!show->easel.engine && !set_up_easel(show))
        return false;
    easel_lay_on(&show->easel, &outlet->table.output);
    if (outlet->has_new_table && outlet->table.display) {
        outlet->has_new_table = false;
        pacer_init(&show->pacer, mode_refresh_hz(&display_screen(outlet->table.display)->mode));
        frame_forget_flips(show);
    }
    return true;
}

void show_read_input(struct show *show)
{
    intake_read(&show->intake);
}

static bool is_seen(const struct show *show)
{
    return show->outlet.table.display || show->outlet.mirror.display;
}

enum activity show_activity(const struct show *show)
{
    const struct outlet *outlet = &show->outlet;
    if (!show->easel.engine)
        return ACTIVITY_NONE;
    if (show->needs_frame || outlet->table.is_behind || outlet->mirror.is_behind)
        return ACTIVITY_PAINTING;
    enum activity activity = easel_activity(&show->easel);
    return is_seen(show) || activity == ACTIVITY_PAINTING ? activity : ACTIVITY_NONE;
}

void show_read_flip(struct show *show)
{
    struct flip flip;
    if (!outlet_read_flips(&show->outlet, &flip))
        return;
    pacer_note_flip(&show->pacer, flip);
    timing_note_flip(&show->timing, flip.time_ns);
    if (show_activity(show) != ACTIVITY_PAINTING)
        timing_note_rest(&show->timing);
}

static int64_t frame_due_ns(const struct show *show)
{
    int64_t deadline_ns = show->outlet.table.flip_deadline_ns;
    return deadline_ns ? deadline_ns : pacer_next_start_ns(&show->pacer, show_activity(show));
}

int64_t show_due_ns(const struct show *show)
{
    int64_t due_ns = sooner(frame_due_ns(show), show->search_due_ns);
    bool has_chores = saver_is_busy(&show->saver) || show->snapshot.phase == SNAPSHOT_FETCHING ||
                      courier_is_busy(&show->courier);
    /* While frames flow, chores follow each, and so never come just before one. */
    return has_chores && show_activity(show) != ACTIVITY_PAINTING
               ? sooner(due_ns, show->acted_ns + CHORE_PERIOD_NS)
               : due_ns;
}

/* Not every change sends an event: a splash screen lets go in silence. A stroke is not disturbed for it. */
static bool look_around(struct show *show, int64_t now_ns)
{
    if (calibrator_is_active(&show->calibrator) && now_ns >= show->calibrator.deadline_ns)
        show_stop_calibration(show);
    if (show->search_due_ns == SEARCH_AT_ONCE || !show->outlet.table.display ||
        !sieve_is_touched(&show->intake.sieve))
        return show_find_screen(show, false);
    show->search_due_ns = now_ns + SEARCH_PERIOD_NS;
    return true;
}

bool show_act(struct show *show)
{
    int64_t now_ns = clock_now_ns();
    show_read_flip(show); /* before it is judged late, however long the process was held up */
    port_judge_deadline(&show->outlet.table, now_ns);
    port_judge_deadline(&show->outlet.mirror, now_ns);
    if (show->easel.engine && (!is_seen(show) || calibrator_is_active(&show->calibrator)))
        easel_hush(&show->easel);
    if (now_ns >= frame_due_ns(show) && outlet_check_card(&show->outlet))
        frame_draw(show);
    show->acted_ns = now_ns;
    saver_act(&show->saver, now_ns);
    snapshot_step(&show->snapshot);
    show->needs_frame |= courier_act(&show->courier, &show->easel, now_ns);
    return now_ns < show->search_due_ns || look_around(show, now_ns);
}
