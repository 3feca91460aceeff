#include "daemon/easel.h"

#include "daemon/gpu_test.h"
#include "util/clock.h"
#include "util/log.h"

static int64_t engine_now_ns(const struct easel *easel)
{
    return clock_now_ns() - easel->placement.epoch_ns;
}

static void queue_event(void *context, const struct stroke_event *given)
{
    struct easel *easel = context;
    struct stroke_event event = *given;
    if (easel->engine)
        event.contact.time_ns = engine_queue(easel->engine, given);
    if (event.kind == STROKE_CONTACT && easel->watcher.see)
        easel->watcher.see(easel->watcher.context, &event.contact);
    if (!easel->recording)
        return;
    stroke_writer_event(easel->recording, &event);
    if (event.contact.phase == CONTACT_UP || event.contact.phase == CONTACT_CANCEL)
        stroke_writer_flush(easel->recording);
}

/* One that comes from staff or show control, and not by way of the host. */
static void queue_cue(void *context, const struct stroke_event *event)
{
    struct easel *easel = context;
    if (easel->engine)
        host_yield(&easel->host, event->contact.time_ns);
    queue_event(easel, event);
}

static void stop_playing(struct easel *easel)
{
    player_stop(&easel->player, engine_now_ns(easel));
}

static void dismount(struct easel *easel)
{
    stop_playing(easel);
    host_finish(&easel->host);
    copier_finish(&easel->copier);
    engine_destroy(easel->engine);
    easel->engine = NULL;
}

/* A new engine joins the easel's time, so that ink's age goes on. */
static void mount(struct easel *easel, struct engine *engine)
{
    easel->engine = engine;
    easel_flush(easel);
    easel->placement.sheet_mm = engine_sheet_mm(engine);
    easel->placement.brush = engine_default_brush(&easel->in_force);
    easel_lay_on(easel, &easel->output);
    copier_init(&easel->copier, engine_sheet(engine));
    host_init(&easel->host, engine, &easel->in_force, (uint32_t)clock_now_ns(),
              (struct host_sink){queue_event, easel});
}

/* Gives the picture's. */
static struct extent choose_sizes(struct easel *easel)
{
    struct fit fit = tailor_fit(&easel->tailor, easel->settings, easel->screen);
    easel->in_force = *easel->settings;
    easel->in_force.sim.lattice_width = fit.lattice_width;
    return fit.picture;
}

static void test_gpu(struct easel *easel)
{
    easel->gpu_fault.text[0] = '\0';
    if (!gpu_test_run(easel->engine, &easel->copier, &easel->in_force, &easel->gpu_fault))
        log_error("%s", easel->gpu_fault.text);
}

bool easel_return_to_gpu(struct easel *easel)
{
    easel->tailor = (struct tailor){0};
    easel->picture = choose_sizes(easel);
    struct engine *engine =
        engine_create(&easel->in_force, easel->picture.width_px, easel->picture.height_px);
    if (!engine)
        return false;
    mount(easel, engine);
    test_gpu(easel);
    easel_restore(easel);
    return true;
}

bool easel_init(struct easel *easel, const struct settings *settings, const struct output *output,
                const char *record_path)
{
    *easel = (struct easel){
        .settings = settings,
        .screen = extent_turned((struct extent){output->width_px, output->height_px}, output->rotation_deg),
        .output = *output,
        .watcher = easel->watcher,
        .placement.epoch_ns = clock_now_ns(),
    };
    if (!easel_return_to_gpu(easel)) {
        easel->settings = NULL;
        return false;
    }
    struct vec2 sheet_mm = easel->placement.sheet_mm;
    easel->placement.mouse_mm = vec2_scale(sheet_mm, 0.5F);
    if (!record_path)
        return true;
    struct stroke_header header = {&easel->in_force, sheet_mm, easel->picture.width_px,
                                   easel->picture.height_px};
    easel->recording = stroke_writer_open(record_path, &header);
    return easel->recording;
}

bool easel_finish(struct easel *easel)
{
    dismount(easel);
    bool is_complete = stroke_writer_close(easel->recording);
    sheet_copy_finish(&easel->copy);
    *easel = (struct easel){0};
    return is_complete;
}

void easel_restore(struct easel *easel)
{
    if (!sheet_copy_has_sizes(&easel->copy, easel->copier.sizes)) {
        struct sheet_copy old = easel->copy;
        sheet_copy_init(&easel->copy, easel->copier.sizes);
        if (!sheet_copy_is_blank(&old))
            sheet_copy_resample(&easel->copy, &old);
        easel->copy.is_unsaved |= old.is_unsaved;
        sheet_copy_finish(&old);
    }
    copier_restore(&easel->copier, &easel->copy);
    if (!sheet_copy_is_blank(&easel->copy))
        engine_note_restored(easel->engine);
}

void easel_leave_gpu(struct easel *easel, bool is_lost)
{
    if (!is_lost) {
        easel_hush(easel);
        easel_flush(easel);
        engine_report_changes(easel->engine, true);
        copier_catch_up(&easel->copier, &easel->copy);
    }
    dismount(easel);
}

bool easel_retune(struct easel *easel)
{
    if (!easel->engine)
        return true;
    struct settings before = easel->in_force;
    if (choose_sizes(easel).width_px != easel->picture.width_px ||
        !engine_retune(easel->engine, &easel->in_force)) {
        easel->in_force = before;
        return false;
    }
    easel->placement.brush = engine_default_brush(&easel->in_force);
    host_retune(&easel->host);
    return true;
}

bool easel_rebuild(struct easel *easel)
{
    struct settings before = easel->in_force;
    struct extent picture = choose_sizes(easel);
    struct engine *engine = engine_create(&easel->in_force, picture.width_px, picture.height_px);
    if (!engine) {
        easel->in_force = before;
        return false;
    }
    easel_leave_gpu(easel, false);
    easel->picture = picture;
    mount(easel, engine);
    easel_restore(easel);
    return true;
}

void easel_lay_on(struct easel *easel, const struct output *output)
{
    easel->output = *output;
    easel->placement.screen_to_sheet = output_to_sheet(output, easel->placement.sheet_mm);
}

void easel_clear(struct easel *easel)
{
    stop_playing(easel);
    queue_cue(easel, &(struct stroke_event){STROKE_CLEAR, {.time_ns = engine_now_ns(easel)}});
    easel->worked_ns = clock_now_ns();
}

void easel_print(struct easel *easel)
{
    queue_cue(easel, &(struct stroke_event){STROKE_PRINT, {.time_ns = engine_now_ns(easel)}});
    easel->worked_ns = clock_now_ns();
}

void easel_play(struct easel *easel, struct score *score)
{
    stop_playing(easel);
    player_start(&easel->player, score, easel->placement.sheet_mm, engine_now_ns(easel),
                 (struct player_sink){queue_cue, easel});
}

void easel_paint(struct easel *easel, struct contact contact)
{
    contact.time_ns -= easel->placement.epoch_ns;
    queue_cue(easel, &(struct stroke_event){STROKE_CONTACT, contact});
    easel->worked_ns = clock_now_ns();
}

void easel_take(struct easel *easel, const struct sample *sample)
{
    struct contact contact = placement_apply(&easel->placement, sample);
    if (sample->hovers)
        return;
    host_take(&easel->host, &contact);
    easel->worked_ns = clock_now_ns();
}

void easel_advance(struct easel *easel, int64_t time_ns, int tick_limit)
{
    player_advance(&easel->player, time_ns - easel->placement.epoch_ns);
    if (player_next_ns(&easel->player) != INT64_MAX) /* a pause in a performance is not the painter's cue */
        host_yield(&easel->host, time_ns - easel->placement.epoch_ns);
    host_advance(&easel->host, time_ns - easel->placement.epoch_ns);
    engine_advance(easel->engine, time_ns - easel->placement.epoch_ns, tick_limit);
}

void easel_flush(struct easel *easel)
{
    engine_advance(easel->engine, engine_now_ns(easel), 0);
}

void easel_hush(struct easel *easel)
{
    host_withdraw(&easel->host, engine_now_ns(easel));
}

void easel_present(struct easel *easel, const struct output *output)
{
    engine_present(easel->engine, output);
    host_draw(&easel->host, output);
}

enum activity easel_activity(const struct easel *easel)
{
    int64_t now_ns = engine_now_ns(easel);
    enum stir stir = host_stir(&easel->host, now_ns);
    if (stir == STIR_QUICK || player_next_ns(&easel->player) <= now_ns + HOST_LOOKAHEAD_NS)
        return ACTIVITY_PAINTING;
    return stir == STIR_SLOW || easel->settings->paper.breathing > 0 ? ACTIVITY_BREATHING : ACTIVITY_NONE;
}
