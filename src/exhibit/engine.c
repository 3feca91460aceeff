#include "exhibit/engine.h"

#include <stdlib.h>

#include "air/air.h"
#include "brush/brushes.h"
#include "exhibit/agenda.h"
#include "exhibit/marbling.h"
#include "render/picture.h"
#include "render/presenter.h"
#include "seal/carving.h"
#include "sim/fading.h"
#include "util/alloc.h"
#include "util/log.h"

/* Of those that pass with no brush or water at work, so many count for slower things. */
enum { QUIET_TICK_LIMIT = 10 };

struct engine {
    struct settings settings;
    struct sheet sheet;
    struct picture picture;
    struct presenter presenter;
    struct brushes brushes;
    struct agenda agenda;
    struct fading fading;
    bool fades;
    struct marbling marbling;
    struct air *air; /* NULL unless it moves */

    int64_t time_ns;
    int64_t ticks; /* done, skipped or dropped */
    int64_t ticks_presented;
    bool last_frame_ticked;
};

static void add_dab(void *context, const struct dab *dab)
{
    struct engine *engine = context;
    sheet_add_dab(&engine->sheet, dab);
    if (engine->fades)
        plots_note_dab(&engine->fading.plots, dab, engine->ticks);
}

static void carve_seal(struct engine *engine)
{
    struct seal_face face;
    struct problem problem;
    if (!carving_make(&face, &engine->settings.seal, &problem))
        log_error("%s; using the built-in seal", problem.text);
    seals_carve(&engine->sheet.seals, &face);
}

static bool set_up_air(struct engine *engine)
{
    if (engine->settings.air.moves == TOGGLE_OFF)
        return true;
    engine->air = air_create(&engine->settings.air, &engine->sheet);
    return engine->air && presenter_feel_wind(&engine->presenter, air_surface(engine->air));
}

static bool set_up(struct engine *engine, const struct model *model)
{
    const struct settings *settings = &engine->settings;
    engine->brushes = (struct brushes){{add_dab, engine}, .seed = model->seed};
    agenda_init(&engine->agenda);
    if (!sheet_init(&engine->sheet, model))
        return false;
    carve_seal(engine);
    return picture_init(&engine->picture, model, settings) &&
           presenter_init(&engine->presenter, settings->paper.breathing) && set_up_air(engine) &&
           (settings->exhibit.mode != MODE_BASIN ||
            marbling_init(&engine->marbling, &engine->sheet, settings));
}

struct engine *engine_create(const struct settings *settings, int picture_width_px, int picture_height_px)
{
    struct engine *engine = alloc_zeroed(1, sizeof *engine);
    engine->settings = *settings;
    struct model model;
    model_init(&model, settings, picture_width_px, picture_height_px);
    bool ready = set_up(engine, &model);
    GLenum error = glGetError();
    if (ready && error == GL_NO_ERROR)
        return engine;
    if (ready)
        log_error("the GPU cannot hold a picture of %dx%d with a lattice of %dx%d (GL error %#x)",
                  picture_width_px, picture_height_px, model.width, model.height, error);
    engine_destroy(engine);
    return NULL;
}

void engine_destroy(struct engine *engine)
{
    if (!engine)
        return;
    marbling_finish(&engine->marbling);
    air_destroy(engine->air);
    fading_finish(&engine->fading);
    sheet_finish(&engine->sheet);
    picture_finish(&engine->picture);
    presenter_finish(&engine->presenter);
    agenda_finish(&engine->agenda);
    free(engine);
}

void engine_let_fade(struct engine *engine)
{
    engine->fades = fading_init(&engine->fading, &engine->sheet.model);
    engine->fading.ticked = engine->ticks;
    fading_retune(&engine->fading, &engine->settings);
    engine->marbling.is_live = true;
}

static bool has_same_parts(const struct settings *a, const struct settings *b)
{
    bool is_same_basin = a->basin.viscosity == b->basin.viscosity && a->basin.swirl == b->basin.swirl &&
                         a->basin.gold == b->basin.gold && a->basin.clearing_s == b->basin.clearing_s &&
                         a->ink.colour == b->ink.colour;
    return a->debug.view == b->debug.view && a->air.moves == b->air.moves &&
           a->exhibit.mode == b->exhibit.mode && (a->exhibit.mode != MODE_BASIN || is_same_basin);
}

bool engine_retune(struct engine *engine, const struct settings *settings)
{
    struct model model;
    model_init(&model, settings, engine->sheet.model.picture_width, engine->sheet.model.picture_height);
    const struct settings before = engine->settings;
    if (!has_same_parts(settings, &before) || !sheet_retune(&engine->sheet, &model))
        return false;
    engine->settings = *settings;
    if (settings->ink.colour != before.ink.colour || settings->ink.edge != before.ink.edge)
        picture_retune(&engine->picture, &engine->sheet, settings);
    if (!carving_is_same(&settings->seal, &before.seal))
        carve_seal(engine);
    fading_retune(&engine->fading, settings);
    air_configure(engine->air, &settings->air);
    engine->presenter.breathing = settings->paper.breathing;
    return true;
}

struct vec2 engine_sheet_mm(const struct engine *engine)
{
    return engine->sheet.model.sheet_mm;
}

int64_t engine_time_ns(const struct engine *engine)
{
    return engine->time_ns;
}

struct sheet *engine_sheet(struct engine *engine)
{
    return &engine->sheet;
}

const struct basin *engine_basin(const struct engine *engine)
{
    return engine->marbling.basin;
}

const struct gpu_texture *engine_picture(const struct engine *engine)
{
    return &engine->picture.texture;
}

int64_t engine_queue(struct engine *engine, const struct stroke_event *event)
{
    struct contact limited = contact_within_limits(&event->contact, engine_sheet_mm(engine));
    return agenda_add(&engine->agenda, (struct stroke_event){event->kind, limited});
}

static void take_contact(struct engine *engine, const struct contact *contact)
{
    const struct brush_spec *brush = &contact->brush;
    sheet_set_time(&engine->sheet, engine->ticks);
    air_contact(engine->air, contact);
    marbling_take(&engine->marbling, contact);
    if (!engine->marbling.basin)
        brushes_take(&engine->brushes, contact);
    if (contact->phase == CONTACT_DOWN && brush->tool == TOOL_SEAL)
        sheet_press_seal(&engine->sheet,
                         (struct impression){contact->position_mm, brush->width_mm, brush->turn_deg,
                                             brushes_next_chance(&engine->brushes)});
}

static void clear_sheet(struct engine *engine)
{
    sheet_clear(&engine->sheet);
    air_clear(engine->air);
    if (engine->fades)
        fading_clear(&engine->fading);
}

static void take_event(struct engine *engine, const struct stroke_event *event)
{
    if (event->kind == STROKE_CONTACT) {
        take_contact(engine, &event->contact);
    } else if (event->kind == STROKE_CLEAR) {
        clear_sheet(engine);
        marbling_clear(&engine->marbling);
    } else if (engine->marbling.basin) {
        clear_sheet(engine);
        marbling_print(&engine->marbling, event->contact.time_ns);
    }
}

static bool has_work(const struct engine *engine)
{
    return engine->brushes.count > 0 || !sheet_is_dry(&engine->sheet) || air_is_stirred(engine->air) ||
           marbling_flows(&engine->marbling);
}

static void tick(struct engine *engine)
{
    engine->ticks++;
    brushes_wait(&engine->brushes, engine->ticks * ENGINE_TICK_NS);
    marbling_step(&engine->marbling, engine->air, engine->ticks * ENGINE_TICK_NS - 1);
    air_tick(engine->air, engine->ticks);
    marbling_step(&engine->marbling, engine->air, engine->ticks * ENGINE_TICK_NS);
    sheet_tick(&engine->sheet, engine->ticks);
    if (!engine->fades)
        return;
    for (int i = 0; i < engine->brushes.count; i++)
        plots_shelter(&engine->fading.plots, engine->brushes.strokes[i].finger.position_mm, engine->ticks);
    fading_tick(&engine->fading, &engine->sheet, engine->ticks);
}

static void tick_until(struct engine *engine, int64_t time_ns, int *ticks_left)
{
    int64_t last = time_ns / ENGINE_TICK_NS;
    for (; engine->ticks < last && has_work(engine) && *ticks_left; --*ticks_left)
        tick(engine);
    if (!has_work(engine) && engine->ticks < last - QUIET_TICK_LIMIT)
        engine->ticks = last - QUIET_TICK_LIMIT;
    while (!has_work(engine) && engine->ticks < last)
        tick(engine);
    if (engine->ticks < last)
        engine->ticks = last;
    marbling_step(&engine->marbling, engine->air, time_ns);
}

void engine_advance(struct engine *engine, int64_t time_ns, int tick_limit)
{
    /* In a basin the water is all that answers a finger, so it always gets a step. */
    engine->marbling.steps_left = tick_limit * engine->marbling.steps_per_tick + 1;
    for (const struct stroke_event *event; (event = agenda_take(&engine->agenda, time_ns));) {
        tick_until(engine, event->contact.time_ns, &tick_limit);
        take_event(engine, event);
    }
    tick_until(engine, time_ns, &tick_limit);
    if (time_ns > engine->time_ns)
        engine->time_ns = time_ns;
}

/* At 60 Hz every other frame has a tick. Shading its bleeding in the frame between evens the load. */
void engine_shade(struct engine *engine, const struct output *output)
{
    bool with_bleeding = !output->is_live || engine->last_frame_ticked || sheet_is_dry(&engine->sheet);
    if (!marbling_shade(&engine->marbling, &engine->picture.texture))
        picture_update(&engine->picture, &engine->sheet, with_bleeding);
}

void engine_present(struct engine *engine, const struct output *output)
{
    engine_shade(engine, output);
    engine->last_frame_ticked = engine->ticks != engine->ticks_presented;
    engine->ticks_presented = engine->ticks;
    presenter_draw(&engine->presenter, &engine->picture.texture, output, engine->time_ns);
}

bool engine_is_still(const struct engine *engine)
{
    return agenda_is_empty(&engine->agenda) && !has_work(engine);
}

bool engine_drifts(const struct engine *engine, int64_t time_ns)
{
    return marbling_drifts(&engine->marbling) ||
           (engine->fades && fading_is_due(&engine->fading, &engine->sheet, time_ns / ENGINE_TICK_NS));
}

void engine_renew(struct engine *engine, int64_t before_ns)
{
    engine->fading.hurried = before_ns / ENGINE_TICK_NS;
    engine->marbling.hurries = before_ns == INT64_MAX; /* floating ink has no age */
}

bool engine_is_clean(const struct engine *engine)
{
    if (engine->marbling.basin)
        return !marbling_drifts(&engine->marbling);
    return engine->fades && fading_sees_no_ink(&engine->fading, &engine->sheet);
}

void engine_note_restored(struct engine *engine)
{
    if (engine->fades)
        fading_adopt(&engine->fading);
    marbling_restore(&engine->marbling);
}

void engine_report_changes(struct engine *engine, bool exactly)
{
    marbling_keep(&engine->marbling, exactly);
    if (engine->fades && exactly)
        fading_report_all(&engine->fading, &engine->sheet);
}

struct brush_spec engine_default_brush(const struct settings *settings)
{
    struct brush_spec brush = brush_spec_for_tone(settings->brush.size_mm, settings->brush.tone);
    brush.water = settings->brush.wetness;
    return brush;
}
