#include "bench/scene.h"

#include "painter/painter.h"
#include "sim/sheet.h"

const char *const scene_names[SCENE_COUNT] = {"dry", "solo", "crowd", "flood", "basin"};

static const int64_t report_ns = NS_PER_S / 120;
enum { REPORTS_PER_LAP = 120, SETTLING_TICKS = 12 };

void scene_adjust(enum scene_kind kind, struct settings *settings)
{
    settings->debug.view = VIEW_PICTURE;
    settings->exhibit.mode = kind == SCENE_BASIN ? MODE_BASIN : MODE_PAPER;
    if (kind == SCENE_DRY)
        settings->paper.drying_s = 1;
    if (kind == SCENE_FLOOD) {
        settings->paper.drying_s = 3600;
        settings->paper.tilt_x_deg = settings->paper.tilt_y_deg = 10;
    }
}

static int finger_count(enum scene_kind kind)
{
    return kind == SCENE_CROWD ? 10 : kind == SCENE_BASIN ? 3 : kind == SCENE_SOLO;
}

/* Each finger draws its own wobbly ring once a second, with a fresh dip each time. */
static struct contact finger_at(int finger, int64_t report, struct vec2 sheet_mm)
{
    int phase = (int)(report % REPORTS_PER_LAP);
    float angle = 2 * PI * phase / REPORTS_PER_LAP + finger;
    float reach = 1 + 0.13F * sinf(3 * angle + finger);
    int row = finger / 5;
    struct vec2 at = {0.1F + 0.2F * (finger % 5) + 0.0447F * reach * cosf(angle),
                      0.26F + 0.48F * row + 0.105F * reach * sinf(angle)};
    float width_mm = sqrtf(sheet_mm.x * sheet_mm.y) * 0.036F;
    struct brush_spec brush = brush_spec_for_tone(width_mm, finger % 2 ? 0.4F : 0.95F);
    /* Later laps bring just enough water to keep the wet share steady. */
    brush.water = report < REPORTS_PER_LAP ? 0.88F : 0.22F;
    return (struct contact){
        .id = finger,
        .phase = phase == 0                     ? CONTACT_DOWN
                 : phase == REPORTS_PER_LAP - 1 ? CONTACT_UP
                                                : CONTACT_MOVE,
        .time_ns = report * report_ns,
        .position_mm = {at.x * sheet_mm.x, at.y * sheet_mm.y},
        .brush = brush,
    };
}

/* Beside those who stir, someone drops four rings a second. */
static void tap(struct scene *scene)
{
    const int phase = (int)(scene->reports % (REPORTS_PER_LAP / 4));
    struct vec2 sheet_mm = engine_sheet_mm(scene->engine);
    struct contact contact = finger_at(7, 0, sheet_mm);
    contact.phase = phase ? CONTACT_UP : CONTACT_DOWN;
    contact.time_ns = scene->reports * report_ns;
    if (phase < 2)
        engine_contact(scene->engine, &contact);
}

void scene_play(struct scene *scene, int64_t time_ns)
{
    for (; scene->reports * report_ns <= time_ns; scene->reports++) {
        for (int finger = 0; finger < finger_count(scene->kind); finger++) {
            struct contact contact = finger_at(finger, scene->reports, engine_sheet_mm(scene->engine));
            engine_contact(scene->engine, &contact);
        }
        if (scene->kind == SCENE_BASIN)
            tap(scene);
    }
    scene->time_ns = time_ns;
}

static void queue_contact(void *context, const struct contact *contact)
{
    struct scene *scene = context;
    scene->time_ns = engine_contact(scene->engine, contact);
}

static void flood(struct sheet *sheet)
{
    struct vec2 sheet_mm = sheet->model.sheet_mm;
    struct tip tip = {vec2_scale(sheet_mm, 0.5F), {1, 0}, .water = 1.5F, .dense = 0.1F, .light = 0.5F};
    struct dab dab = {.from = tip, .to = tip, .owner = 1, .is_wash = true};
    dab.to.radius_mm = vec2_length(sheet_mm);
    sheet_add_dab(sheet, &dab);
}

static void tick(struct scene *scene)
{
    scene_play(scene, (scene->time_ns / ENGINE_TICK_NS + 1) * ENGINE_TICK_NS);
    engine_advance(scene->engine, scene->time_ns, 1);
}

void scene_begin(struct scene *scene, enum scene_kind kind, struct engine *engine)
{
    *scene = (struct scene){.kind = kind, .engine = engine};
    if (kind == SCENE_DRY)
        painter_compose(1, engine_sheet_mm(engine), queue_contact, scene);
    else if (kind == SCENE_FLOOD)
        flood(engine_sheet(engine));
    else if (kind != SCENE_BASIN)
        scene_play(scene, REPORTS_PER_LAP * report_ns);
    /* All that is laid at once, so that a slow board does not wait for it to bleed. */
    engine_advance(engine, scene->time_ns, 0);
    for (int i = 0; i < SETTLING_TICKS || (kind == SCENE_DRY && !engine_is_still(engine)); i++)
        tick(scene);
}
