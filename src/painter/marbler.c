/* Marbles as a person would: rings are grown in a few places by turns, and then drawn out with a stick or a
 * comb. */
#include "painter/marbler.h"

#include "util/random.h"

#define WELL_LIMIT 4

struct marbler {
    contact_handler *handler;
    void *context;
    struct random random;
    struct affine to_sheet; /* from a frame whose x is the sheet's long side, with the origin in its middle */
    struct vec2 size_mm;    /* in that frame */
    int64_t time_ns;
    uint32_t strokes;
};

/* A wavy pass of one or more sticks, side by side. */
struct stir {
    struct vec2 from_mm, to_mm;
    float sway_mm, waves;
    float speed_mm_s;
    int teeth;
    float pitch_mm;
    float size_mm;
};

static float between(struct marbler *marbler, float low, float high)
{
    return random_between(&marbler->random, low, high);
}

static void pause_for(struct marbler *marbler, float duration_s)
{
    marbler->time_ns += nanoseconds_of(duration_s);
}

static void report(struct marbler *marbler, struct contact contact, enum contact_phase phase,
                   struct vec2 at_mm)
{
    struct vec2 reach_mm = vec2_scale(marbler->size_mm, 0.49F);
    at_mm = (struct vec2){clampf(at_mm.x, -reach_mm.x, reach_mm.x), clampf(at_mm.y, -reach_mm.y, reach_mm.y)};
    contact.phase = phase;
    contact.time_ns = marbler->time_ns;
    contact.position_mm = affine_apply(&marbler->to_sheet, at_mm);
    marbler->handler(marbler->context, &contact);
}

static void tap(struct marbler *marbler, struct vec2 at_mm, float width_mm, float tone)
{
    struct contact contact = {
        .id = ++marbler->strokes, .size_mm = 3, .brush = brush_spec_for_tone(width_mm, tone)};
    report(marbler, contact, CONTACT_DOWN, at_mm);
    pause_for(marbler, 0.05F);
    report(marbler, contact, CONTACT_UP, at_mm);
}

/* Mostly black, with runs of paler rings between, as when the brush is dipped again. */
static void grow_rings(struct marbler *marbler, const struct vec2 *wells_mm, int wells)
{
    const int rings = 84 / (wells + 1);
    float drop_mm = 0.39F * sqrtf(marbler->size_mm.x * marbler->size_mm.y / (2 * rings * wells));
    float phase = between(marbler, -PI, PI);
    for (int turn = 0; turn < 2 * rings; turn++) {
        for (int well = 0; well < wells; well++) {
            float dip = sinf(0.33F * turn + phase + 2.1F * well) + between(marbler, -0.5F, 0.5F);
            float width =
                turn % 2 ? between(marbler, 0.55F, 1.1F) + 0.6F * (dip < -1.1F) : 0.92F + 0.22F * dip;
            float tone = turn % 2 ? 0 : clampf(0.76F + 0.3F * dip, 0.46F, 0.97F);
            tap(marbler, wells_mm[well], drop_mm * width, tone);
            pause_for(marbler, between(marbler, 0.45F, 0.6F) / wells);
        }
    }
}

static void stir(struct marbler *marbler, const struct stir *stir)
{
    const float report_s = 0.012F;
    struct vec2 way = vec2_sub(stir->to_mm, stir->from_mm);
    struct vec2 side = vec2_unit_or((struct vec2){-way.y, way.x}, (struct vec2){0, 1});
    int reports =
        1 + (int)(hypotf(vec2_length(way), 4 * stir->sway_mm * stir->waves) / (stir->speed_mm_s * report_s));
    for (int i = 0; i <= reports + 1; i++) {
        float t = fminf((float)i / reports, 1);
        enum contact_phase phase = i == 0 ? CONTACT_DOWN : i <= reports ? CONTACT_MOVE : CONTACT_CANCEL;
        for (int tooth = 0; tooth < stir->teeth; tooth++) {
            float aside_mm = stir->sway_mm * sinf(2 * PI * stir->waves * t) +
                             stir->pitch_mm * (tooth - 0.5F * (stir->teeth - 1));
            report(marbler, (struct contact){.id = marbler->strokes + 1 + tooth, .size_mm = stir->size_mm},
                   phase, vec2_along(vec2_along(stir->from_mm, way, t), side, aside_mm));
        }
        pause_for(marbler, report_s);
    }
    marbler->strokes += stir->teeth;
    pause_for(marbler, 0.8F);
}

/* Shares of the sheet, from its middle. */
static struct vec2 place(struct marbler *marbler, float x, float low_y, float high_y)
{
    return (struct vec2){x * marbler->size_mm.x, between(marbler, low_y, high_y) * marbler->size_mm.y};
}

/* One stick winds to the far end and back. */
static void meander(struct marbler *marbler)
{
    for (int way = -1; way <= 1; way += 2) {
        struct stir pass = {.speed_mm_s = 0.22F * marbler->size_mm.x, .teeth = 1, .size_mm = 10};
        pass.from_mm = place(marbler, 0.42F * way, 0.05F * way, 0.2F * way);
        pass.to_mm = place(marbler, -0.36F * way, 0, 0.15F * way);
        pass.sway_mm = between(marbler, 0.14F, 0.24F) * marbler->size_mm.y;
        pass.waves = between(marbler, 1.2F, 2.6F);
        stir(marbler, &pass);
    }
}

static void comb(struct marbler *marbler)
{
    struct stir pass = {.speed_mm_s = 0.09F * marbler->size_mm.x, .waves = 1.5F, .size_mm = 3};
    pass.from_mm = place(marbler, -0.48F, -0.05F, 0.05F);
    pass.to_mm = place(marbler, 0.48F, -0.05F, 0.05F);
    pass.sway_mm = between(marbler, 0.05F, 0.12F) * marbler->size_mm.y;
    pass.teeth = 3 + random_below(&marbler->random, 3);
    pass.pitch_mm = 0.8F * marbler->size_mm.y / pass.teeth;
    stir(marbler, &pass);
}

/* Brisk strokes from one long side to the other and back, whose bends roll up into curls. */
static void weave(struct marbler *marbler)
{
    int count = 3 + random_below(&marbler->random, 2);
    for (int i = 0; i < count; i++) {
        float x = 0.9F * ((i + between(marbler, 0.3F, 0.7F)) / count - 0.5F);
        float from = i % 2 ? 0.48F : -0.48F;
        struct stir pass = {.speed_mm_s = 0.26F * marbler->size_mm.x, .teeth = 1, .size_mm = 9};
        pass.from_mm = place(marbler, x - 0.07F, from, from);
        pass.to_mm = place(marbler, x + 0.07F, -from, -from);
        pass.sway_mm = between(marbler, 0.1F, 0.17F) * marbler->size_mm.y;
        pass.waves = between(marbler, 0.9F, 1.3F);
        stir(marbler, &pass);
    }
}

void marbler_compose(uint32_t seed, struct vec2 sheet_mm, contact_handler *handler, void *context)
{
    static void (*const manners[])(struct marbler *) = {meander, weave, comb};
    struct marbler marbler = {handler, context, random_seeded(seed, 0),
                              .size_mm = {fmaxf(sheet_mm.x, sheet_mm.y), fminf(sheet_mm.x, sheet_mm.y)}};
    float mirror = random_below(&marbler.random, 2) ? 1 : -1;
    struct vec2 middle_mm = vec2_scale(sheet_mm, 0.5F);
    marbler.to_sheet = sheet_mm.x >= sheet_mm.y ? (struct affine){mirror, 0, 0, 1, middle_mm}
                                                : (struct affine){0, 1, mirror, 0, middle_mm};
    struct vec2 wells_mm[WELL_LIMIT];
    int wells = 2 + random_below(&marbler.random, WELL_LIMIT - 1);
    for (int i = 0; i < wells; i++) {
        float x = 0.85F * ((i + between(&marbler, 0.35F, 0.65F)) / wells - 0.5F);
        wells_mm[i] = i % 2 ? place(&marbler, x, 0, 0.2F) : place(&marbler, x, -0.2F, 0);
    }
    grow_rings(&marbler, wells_mm, wells);
    pause_for(&marbler, 1.5F);
    manners[seed % LENGTH(manners)](&marbler);
}
