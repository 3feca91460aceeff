#pragma once

#include "input/stroke_reader.h"
#include "render/output.h"
#include "sim/model.h"

/* Ties brush, sim and render together. It needs a current GLES 3.1 context, and is handed the time. */
struct engine;

#define ENGINE_TICK_NS (NS_PER_S / TICKS_PER_S)

/* The sheet is paper.width_mm wide and has the picture's shape. Logs why and returns NULL on failure. */
struct engine *engine_create(const struct settings *settings, int picture_width_px, int picture_height_px);
void engine_destroy(struct engine *engine);

/* From now on old ink fades, as exhibit.fade_s says. Call it at most once. */
void engine_let_fade(struct engine *engine);

/*
 * Takes new settings at once, with the strokes and the ink as they are. False, with nothing changed, if they
 * need another engine.
 */
bool engine_retune(struct engine *engine, const struct settings *settings);

struct vec2 engine_sheet_mm(const struct engine *engine);
int64_t engine_time_ns(const struct engine *engine);

/*
 * An event that is stamped earlier than the engine's time or the event before it takes that time instead.
 * Returns the time at which it will count, which is the one to record.
 */
int64_t engine_queue(struct engine *engine, const struct stroke_event *event);

static inline int64_t engine_contact(struct engine *engine, const struct contact *contact)
{
    return engine_queue(engine, &(struct stroke_event){STROKE_CONTACT, *contact});
}

/* Lays every stroke up to that time. Ticks of bleeding beyond `tick_limit` are dropped, not owed. */
void engine_advance(struct engine *engine, int64_t time_ns, int tick_limit);

/* Presenting shades whatever is left to shade. */
void engine_shade(struct engine *engine, const struct output *output);
void engine_present(struct engine *engine, const struct output *output);

/* Nothing is queued, no contact is down and the sheet is dry. Only slow things can change the frame. */
bool engine_is_still(const struct engine *engine);

/* Whether any but breathing may do so at that time. A few frames a second are enough for them. */
bool engine_drifts(const struct engine *engine, int64_t time_ns);

/* These two need fading. Ink from before that time goes in 20 seconds, even if it is to be kept. 0 ends that.
 */
void engine_renew(struct engine *engine, int64_t before_ns);
bool engine_is_clean(const struct engine *engine);

/* Call the first after a copier has put ink on the sheet, and the second before it takes a copy to save. */
void engine_note_restored(struct engine *engine);
void engine_report_changes(struct engine *engine, bool exactly);

/* The brush that the settings give to a finger, pen or mouse. */
struct brush_spec engine_default_brush(const struct settings *settings);

/* What was last presented, before it was scaled and made to breathe. */
const struct gpu_texture *engine_picture(const struct engine *engine);

/* For copying, measuring and testing. */
struct sheet *engine_sheet(struct engine *engine);
const struct basin *engine_basin(const struct engine *engine); /* NULL on paper */
