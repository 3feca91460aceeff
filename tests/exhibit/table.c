#include "table.h"

static void queue(void *context, const struct stroke_event *event)
{
    struct table *table = context;
    table->strokes += event->kind == STROKE_CONTACT && event->contact.phase == CONTACT_DOWN;
    table->clears += event->kind == STROKE_CLEAR;
    engine_queue(table->desk.engine, event);
}

void table_init(struct table *table, const struct settings *settings, int width_px, int height_px)
{
    *table = (struct table){*settings, .random = random_seeded(settings->paper.seed, 7)};
    desk_init(&table->desk, settings, width_px, height_px);
    host_init(&table->host, table->desk.engine, &table->settings, settings->paper.seed,
              (struct host_sink){queue, table});
}

void table_finish(struct table *table)
{
    host_finish(&table->host);
    desk_finish(&table->desk);
}

void table_admit(struct table *table, int place, float stay_s)
{
    table->visitors[place].leaves_ns = table->desk.time_ns + nanoseconds_of(stay_s);
}

static float any(struct table *table, float low, float high)
{
    return random_between(&table->random, low, high);
}

/* Within reach of their own station, or in one of its wells. */
static void land(struct table *table, int place)
{
    struct visitor *visitor = &table->visitors[place];
    const struct well_layout *layout = &table->host.wells.layout;
    struct vec2 at_mm = {any(table, 0.1F, 0.9F) * layout->sheet_mm.x, 0};
    at_mm.y = any(table, 0.1F, 0.9F) * layout->sheet_mm.y;
    visitor->is_dipping = place < layout->station_count && !visitor->is_dipping && any(table, 0, 1) < 0.2F;
    if (visitor->is_dipping)
        at_mm = well_layout_centre(layout, place,
                                   layout->wells[random_below(&table->random, layout->well_count)]);
    else if (place < layout->station_count)
        at_mm = vec2_mix(at_mm, layout->stations[place].centre_mm, 0.5F);
    visitor->contact = (struct contact){place, CONTACT_DOWN, .position_mm = at_mm,
                                        .brush = engine_default_brush(&table->settings)};
    visitor->heading = any(table, 0, 2 * PI);
    visitor->turning = any(table, -5, 5);
    visitor->speed_mm_s = visitor->is_dipping ? 0 : any(table, 30, 220);
}

static void move(struct table *table, int place)
{
    const float tick_s = 1.0F / TICKS_PER_S;
    struct visitor *visitor = &table->visitors[place];
    int64_t now_ns = table->desk.time_ns;
    if (now_ns >= visitor->next_ns && (visitor->is_down || now_ns < visitor->leaves_ns)) {
        visitor->is_down = !visitor->is_down;
        visitor->contact.phase = CONTACT_UP;
        if (visitor->is_down)
            land(table, place);
        visitor->next_ns =
            now_ns + nanoseconds_of(visitor->is_down ? any(table, 0.1F, 1.1F) : any(table, 0.4F, 2.5F));
    } else if (visitor->is_down) {
        visitor->heading += visitor->turning * tick_s;
        visitor->contact.phase = CONTACT_MOVE;
        visitor->contact.position_mm = vec2_along(
            visitor->contact.position_mm, vec2_heading(visitor->heading), visitor->speed_mm_s * tick_s);
    } else {
        return;
    }
    visitor->contact.time_ns = now_ns;
    host_take(&table->host, &visitor->contact);
}

void table_run(struct table *table, float duration_s)
{
    struct desk *desk = &table->desk;
    for (long ticks = lroundf(duration_s * TICKS_PER_S); ticks > 0; ticks--) {
        desk->time_ns += ENGINE_TICK_NS;
        for (int place = 0; place < TABLE_PLACES; place++)
            move(table, place);
        host_advance(&table->host, desk->time_ns);
        engine_advance(desk->engine, desk->time_ns, 1);
    }
}

void table_touch(struct table *table, uint32_t id, enum contact_phase phase, struct vec2 at_mm)
{
    host_take(&table->host, &(struct contact){id, phase, table->desk.time_ns, at_mm,
                                              .brush = engine_default_brush(&table->settings)});
}

void table_look(struct table *table)
{
    engine_present(table->desk.engine, &table->desk.output);
    host_draw(&table->host, &table->desk.output);
    gpu_canvas_read(&table->desk.canvas, table->desk.rgba);
}

double table_clear_share(struct table *table)
{
    const int palest_ink = 205; /* bare paper is about 240, and damp paper 226 */
    const struct desk *desk = &table->desk;
    desk_look(&table->desk);
    int count = desk->canvas.width * desk->canvas.height;
    double clear = 0;
    for (int i = 0; i < count; i++)
        clear += desk->rgba[4 * i + 1] > palest_ink;
    return clear / count;
}
