#include "exhibit/engine.h"

#include <stdlib.h>
#include <string.h>

#include "brush/stroke.h"
#include "render/picture.h"
#include "render/presenter.h"
#include "util/alloc.h"
#include "util/log.h"

struct event {
    bool clears;
    struct contact contact;
};

struct engine {
    struct sheet sheet;
    struct picture picture;
    struct presenter presenter;

    struct stroke strokes[CONTACT_LIMIT];
    int stroke_count;
    uint32_t strokes_begun;
    int last_owner;

    struct event *queue;
    size_t queued, queue_room;
    int64_t time_ns, latest_event_ns;
    int64_t ticks; /* done, skipped or dropped */
    int64_t ticks_presented;
    bool last_frame_ticked;
};

struct engine *engine_create(const struct settings *settings, int picture_width_px, int picture_height_px)
{
    struct engine *engine = alloc_zeroed(1, sizeof *engine);
    struct model model;
    model_init(&model, settings, picture_width_px, picture_height_px);
    engine->queue_room = 1024;
    engine->queue = alloc_zeroed(engine->queue_room, sizeof *engine->queue);
    bool ready = sheet_init(&engine->sheet, &model) && picture_init(&engine->picture, &model, settings) &&
                 presenter_init(&engine->presenter, settings->paper.breathing);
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
    sheet_finish(&engine->sheet);
    picture_finish(&engine->picture);
    presenter_finish(&engine->presenter);
    free(engine->queue);
    free(engine);
}

bool engine_retune(struct engine *engine, const struct settings *settings)
{
    struct model model;
    model_init(&model, settings, engine->sheet.model.picture_width, engine->sheet.model.picture_height);
    if (settings->debug.view != engine->picture.view || !sheet_retune(&engine->sheet, &model))
        return false;
    picture_retune(&engine->picture, &engine->sheet, settings);
    engine->presenter.breathing = settings->paper.breathing;
    return true;
}

struct vec2 engine_sheet_mm(const struct engine *engine)
{
    return engine->sheet.model.sheet_mm;
}

struct sheet *engine_sheet(struct engine *engine)
{
    return &engine->sheet;
}

const struct gpu_texture *engine_picture(const struct engine *engine)
{
    return &engine->picture.texture;
}

static int64_t enqueue(struct engine *engine, struct event event)
{
    if (event.contact.time_ns > engine->latest_event_ns)
        engine->latest_event_ns = event.contact.time_ns;
    event.contact.time_ns = engine->latest_event_ns;
    if (engine->queued == engine->queue_room) {
        engine->queue_room *= 2;
        engine->queue = alloc_resize(engine->queue, engine->queue_room, sizeof *engine->queue);
    }
    engine->queue[engine->queued++] = event;
    return engine->latest_event_ns;
}

int64_t engine_contact(struct engine *engine, const struct contact *contact)
{
    return enqueue(engine,
                   (struct event){.contact = contact_within_limits(contact, engine_sheet_mm(engine))});
}

int64_t engine_clear(struct engine *engine, int64_t time_ns)
{
    return enqueue(engine, (struct event){.clears = true, .contact.time_ns = time_ns});
}

static void add_dab(void *sheet, const struct dab *dab)
{
    sheet_add_dab(sheet, dab);
}

static bool owner_is_taken(const struct engine *engine, int owner)
{
    for (int i = 0; i < engine->stroke_count; i++) {
        if (engine->strokes[i].dab.owner == owner)
            return true;
    }
    return false;
}

/* The mark that has lain unused the longest is the likeliest to have dried away. */
static int next_owner(struct engine *engine)
{
    int tries = OWNER_LIMIT;
    do
        engine->last_owner = engine->last_owner % OWNER_LIMIT + 1;
    while (--tries && owner_is_taken(engine, engine->last_owner));
    return engine->last_owner;
}

static void begin_stroke(struct engine *engine, const struct contact *contact)
{
    if (engine->stroke_count == CONTACT_LIMIT)
        return;
    stroke_begin(&engine->strokes[engine->stroke_count], contact, next_owner(engine),
                 random_seeded(~engine->sheet.model.seed, engine->strokes_begun++),
                 (struct dab_sink){add_dab, &engine->sheet});
    engine->stroke_count++;
}

static struct stroke *find_stroke(struct engine *engine, uint32_t id)
{
    for (int i = 0; i < engine->stroke_count; i++) {
        if (engine->strokes[i].finger.id == id)
            return &engine->strokes[i];
    }
    return NULL;
}

static void handle_contact(struct engine *engine, const struct contact *contact)
{
    struct stroke *stroke = find_stroke(engine, contact->id);
    if (stroke && contact->phase == CONTACT_MOVE) {
        stroke_move(stroke, contact);
    } else if (stroke) {
        stroke_end(stroke, contact);
        *stroke = engine->strokes[--engine->stroke_count];
    }
    if (contact->phase == CONTACT_DOWN)
        begin_stroke(engine, contact);
}

static bool has_work(const struct engine *engine)
{
    return engine->stroke_count > 0 || !sheet_is_dry(&engine->sheet);
}

static void tick_until(struct engine *engine, int64_t time_ns, int *ticks_left)
{
    int64_t last = time_ns / ENGINE_TICK_NS;
    while (engine->ticks<last && * ticks_left> 0 && has_work(engine)) {
        engine->ticks++;
        --*ticks_left;
        for (int i = 0; i < engine->stroke_count; i++)
            stroke_wait(&engine->strokes[i], engine->ticks * ENGINE_TICK_NS);
        sheet_tick(&engine->sheet, engine->ticks);
    }
    if (engine->ticks < last)
        engine->ticks = last;
}

void engine_advance(struct engine *engine, int64_t time_ns, int tick_limit)
{
    size_t done = 0;
    for (; done < engine->queued && engine->queue[done].contact.time_ns <= time_ns; done++) {
        const struct event *event = &engine->queue[done];
        tick_until(engine, event->contact.time_ns, &tick_limit);
        if (event->clears)
            sheet_clear(&engine->sheet);
        else
            handle_contact(engine, &event->contact);
    }
    engine->queued -= done;
    if (done)
        memmove(engine->queue, engine->queue + done, engine->queued * sizeof *engine->queue);
    tick_until(engine, time_ns, &tick_limit);
    if (time_ns > engine->time_ns)
        engine->time_ns = time_ns;
    if (time_ns > engine->latest_event_ns)
        engine->latest_event_ns = time_ns;
}

/* At 60 Hz every other frame has a tick. Shading its bleeding in the frame between evens the load. */
void engine_shade(struct engine *engine, const struct output *output)
{
    bool with_bleeding = !output->is_live || engine->last_frame_ticked || sheet_is_dry(&engine->sheet);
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
    return engine->queued == 0 && !has_work(engine);
}

struct brush_spec engine_default_brush(const struct settings *settings)
{
    struct brush_spec brush = brush_spec_for_tone(settings->brush.size_mm, settings->brush.tone);
    brush.water = settings->brush.wetness;
    return brush;
}
