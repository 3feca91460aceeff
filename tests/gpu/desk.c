#include "desk.h"

#include <stdlib.h>

#include "util/alloc.h"

struct settings small_sheet(float width_mm)
{
    struct settings settings;
    settings_init(&settings);
    settings.paper.width_mm = width_mm;
    return settings;
}

void desk_init(struct desk *desk, const struct settings *settings, int width_px, int height_px)
{
    *desk = (struct desk){.engine = engine_create(settings, width_px, height_px), .frame_ns = ENGINE_TICK_NS};
    assert_non_null(desk->engine);
    desk->sheet = engine_sheet(desk->engine);
    assert_true(gpu_canvas_init(&desk->canvas, width_px, height_px));
    desk->output = (struct output){
        .framebuffer = desk->canvas.framebuffer, .width_px = width_px, .height_px = height_px};
    desk->rgba = alloc_zeroed((size_t)width_px * height_px, 4);
}

void desk_finish(struct desk *desk)
{
    engine_destroy(desk->engine);
    gpu_canvas_finish(&desk->canvas);
    free(desk->rgba);
}

void desk_stroke(struct desk *desk, struct brush_spec brush, struct vec2 from_mm, struct vec2 to_mm,
                 float duration_s)
{
    struct contact contact = {.id = ++desk->strokes, .brush = brush};
    int reports = 1 + (int)(duration_s / 0.026F);
    for (int i = 0; i <= reports; i++) {
        contact.phase = i == 0 ? CONTACT_DOWN : CONTACT_MOVE;
        contact.time_ns = desk->time_ns + nanoseconds_of(duration_s * i / reports);
        contact.position_mm = vec2_mix(from_mm, to_mm, (float)i / reports);
        engine_contact(desk->engine, &contact);
    }
    contact.phase = CONTACT_CANCEL;
    engine_contact(desk->engine, &contact);
}

static struct brush_spec any_brush(struct random *random, float sheet_width_mm)
{
    return (struct brush_spec){.tool = random_below(random, 5) ? TOOL_BRUSH : TOOL_WASH,
                               .width_mm = sheet_width_mm * random_between(random, 0.005F, 0.1F),
                               .dense = random_between(random, 0, 1),
                               .light = random_between(random, 0, 1),
                               .water = random_between(random, 0, 3),
                               .side = random_between(random, -1, 1),
                               .load = random_between(random, 0.05F, 3)};
}

void desk_scribble(struct desk *desk, struct random *random, float duration_s)
{
    struct vec2 sheet_mm = engine_sheet_mm(desk->engine);
    struct contact fingers[3] = {{.phase = CONTACT_UP}, {.phase = CONTACT_UP}, {.phase = CONTACT_UP}};
    for (int report = 0; report < duration_s * 100; report++) {
        struct contact *finger = &fingers[report % LENGTH(fingers)];
        finger->time_ns = desk->time_ns + report * (NS_PER_S / 100);
        bool is_ending = report + (int)LENGTH(fingers) >= (int)ceilf(duration_s * 100);
        if (finger->phase == CONTACT_UP && (is_ending || random_below(random, 8)))
            continue;
        if (finger->phase == CONTACT_UP) {
            *finger = (struct contact){.id = ++desk->strokes, .time_ns = finger->time_ns};
            finger->brush = any_brush(random, sheet_mm.x);
            finger->position_mm = (struct vec2){random_between(random, -0.05F, 1.05F) * sheet_mm.x,
                                                random_between(random, -0.05F, 1.05F) * sheet_mm.y};
            finger->tilt_deg = (struct vec2){20 * random_bell(random), 20 * random_bell(random)};
        } else {
            finger->phase = is_ending || !random_below(random, 8) ? CONTACT_UP : CONTACT_MOVE;
            struct vec2 way = {random_bell(random), random_bell(random)};
            finger->position_mm = vec2_along(finger->position_mm, way, 0.03F * sheet_mm.x);
            finger->pressure = fmaxf(random_between(random, -1, 1), 0);
        }
        engine_contact(desk->engine, finger);
    }
}

void desk_drop(struct desk *desk, struct vec2 at_mm, float radius_mm, float water, struct per_ink ink)
{
    struct tip tip = {at_mm, {1, 0}, .water = water, .dense = ink.dense, .light = ink.light};
    struct dab dab = {.from = tip, .to = tip, .owner = OWNER_LIMIT, .is_wash = true};
    dab.to.radius_mm = radius_mm;
    sheet_add_dab(desk->sheet, &dab);
}

void desk_run(struct desk *desk, float duration_s)
{
    int64_t end_ns = desk->time_ns + nanoseconds_of(duration_s);
    while (desk->time_ns < end_ns) {
        desk->time_ns = desk->time_ns + desk->frame_ns < end_ns ? desk->time_ns + desk->frame_ns : end_ns;
        engine_advance(desk->engine, desk->time_ns, 4);
        sheet_lay_dabs(desk->sheet);
    }
}

void desk_dry(struct desk *desk)
{
    for (int seconds = 0; !engine_is_still(desk->engine); seconds++) {
        assert_true(seconds < 600);
        desk_run(desk, 1);
    }
}

void desk_look(struct desk *desk)
{
    engine_present(desk->engine, &desk->output);
    gpu_canvas_read(&desk->canvas, desk->rgba);
}

double desk_depth(const struct desk *desk, struct vec2 low_mm, struct vec2 high_mm)
{
    const struct model *model = &desk->sheet->model;
    struct box box = box_around(low_mm, high_mm, (struct vec2){1 / model->pixel_mm.x, 1 / model->pixel_mm.y});
    double sum = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            double green = desk->rgba[4 * (y * desk->canvas.width + x) + 1] / 255.0;
            sum -= log(pow((green + 0.055) / 1.055, 2.4) / model->paper->colour[1]);
        }
    }
    return sum / ((box.right - box.left) * (box.bottom - box.top));
}
