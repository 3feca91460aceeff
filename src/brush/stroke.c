/* A pointed brush under a bare finger: speed stands in for pressure, and the head and tail are formed for it.
 */
#include "brush/stroke.h"

static const float ordinary_water = 0.86F;
static const float load_widths = 25;
static const float deepest_pool = 5;

static bool is_wash(const struct stroke *stroke)
{
    return stroke->brush.tool == TOOL_WASH;
}

static float full_radius_mm(const struct stroke *stroke)
{
    return stroke->brush.width_mm / 2;
}

/* From -1 to 1, and never quite the same twice, as a hand wavers. */
static float wobble(const struct stroke *stroke, float wavelength_widths)
{
    float phase = 2 * PI * stroke->dab.to.travelled_mm / (wavelength_widths * stroke->brush.width_mm);
    return 0.6F * sinf(phase + 40 * stroke->character) + 0.4F * sinf(2.3F * phase + 91 * stroke->character);
}

static float wanted_radius_mm(const struct stroke *stroke)
{
    const float ordinary_finger_mm = 9;
    if (is_wash(stroke))
        return full_radius_mm(stroke);
    const struct contact *finger = &stroke->finger;
    float by_speed = 0.28F + 0.72F / (1 + powf(stroke->speed_mm_s / 240, 1.2F));
    /* Dry hairs stay splayed. */
    by_speed = mixf(by_speed, 1, 0.6F * stroke->dab.to.dryness);
    float by_pressure = finger->pressure > 0 ? 0.15F + 1.7F * finger->pressure : 1;
    float by_size = finger->size_mm > 0 ? clampf(sqrtf(finger->size_mm / ordinary_finger_mm), 0.7F, 1.7F) : 1;
    return full_radius_mm(stroke) * by_speed * by_pressure * by_size * (1 + 0.05F * wobble(stroke, 4.3F));
}

/* A brush is held aslant, its tip to the upper left, unless a pen says otherwise. */
static struct vec2 slant(const struct stroke *stroke)
{
    struct vec2 usual = vec2_heading(radians(47 + 22 * (stroke->character - 0.5F)));
    struct vec2 lean = vec2_scale(stroke->finger.tilt_deg, 1.0F / 60);
    float leaning = fminf(vec2_length(lean), 1);
    return vec2_unit_or(vec2_along(lean, usual, 0.3F * (1 - leaning)), usual);
}

static struct vec2 squash(const struct stroke *stroke)
{
    float leaning = fminf(vec2_length(stroke->finger.tilt_deg) / 60, 1);
    return vec2_scale(slant(stroke), is_wash(stroke) ? 0 : sqrtf(mixf(0.24F, 0.55F, leaning)));
}

/* What the tip gives the paper, at this speed and with this much left. */
static void charge(const struct stroke *stroke, struct tip *tip)
{
    const struct brush_spec *brush = &stroke->brush;
    tip->water = ordinary_water * brush->water;
    tip->dense = brush->dense;
    tip->light = brush->light;
    if (is_wash(stroke))
        return;
    float spent = 1 - expf(-stroke->used * stroke->used);
    float haste = smoothstepf(120, 1100, stroke->speed_mm_s);
    float thirst = 1 - smoothstepf(0, 0.9F, brush->water);
    tip->water *= (1 - 0.1F * brush->dense) * (1 - 0.85F * spent) * mixf(1.1F, 0.45F, haste) *
                  (1 + 0.14F * wobble(stroke, 2.9F));
    float grip =
        (1 - 0.5F * spent * spent) * (1 - 0.3F * haste / fmaxf(brush->water, 1)) * (1 - 0.36F * thirst);
    tip->dryness = fminf(1 - grip, 0.6F) * (1 + 0.18F * wobble(stroke, 6.1F));
    tip->dense *= 1 - 0.4F * spent;
    tip->light *= 1 - 0.15F * spent;
}

static void emit(struct stroke *stroke, struct tip tip, float soak)
{
    stroke->dab.from = stroke->dab.to;
    stroke->dab.to = tip;
    stroke->dab.soak = soak;
    stroke->sink.handler(stroke->sink.context, &stroke->dab);
}

/* The tip as it will be there, all but its radius. */
static struct tip tip_at(struct stroke *stroke, struct vec2 centre_mm)
{
    struct tip tip = stroke->dab.to;
    struct vec2 way = vec2_sub(centre_mm, tip.centre_mm);
    float distance_mm = vec2_length(way);
    float width_mm = stroke->brush.width_mm;
    stroke->used += distance_mm * (0.4F + 1.2F * tip.radius_mm / width_mm) /
                    (load_widths * width_mm * stroke->brush.load);
    stroke->pooled *= expf(-distance_mm / width_mm);

    /* The hairs swing round and the ink runs out over a distance, not at once. */
    struct tip wanted = tip;
    charge(stroke, &wanted);
    float change = 1 - expf(-distance_mm / (0.8F * width_mm));
    struct vec2 heading = vec2_unit_or(way, tip.heading);
    float agreement = vec2_dot(heading, tip.heading);
    heading = vec2_scale(heading, copysignf(1, agreement));
    float swing_mm = mixf(0.3F, 1.8F, smoothstepf(0.8F, 0.98F, fabsf(agreement))) * tip.radius_mm;
    float swing = 1 - expf(-distance_mm / (swing_mm + 0.01F));
    return (struct tip){
        .centre_mm = centre_mm,
        .heading = vec2_unit_or(vec2_mix(tip.heading, heading, swing), heading),
        .squash = vec2_mix(tip.squash, squash(stroke), change),
        .radius_mm = tip.radius_mm,
        .travelled_mm = tip.travelled_mm + distance_mm,
        .dryness = mixf(tip.dryness, wanted.dryness, change),
        .water = mixf(tip.water, wanted.water, change),
        .dense = wanted.dense,
        .light = wanted.light,
    };
}

/* Two lags in a row, so that the outline has no corners where the speed changes. */
static float ease_radius(struct stroke *stroke, float wanted_mm, float lags)
{
    float share = 1 - expf(-lags);
    stroke->eased_radius_mm = mixf(stroke->eased_radius_mm, wanted_mm, share);
    return mixf(stroke->dab.to.radius_mm, stroke->eased_radius_mm, share);
}

static void sweep(struct stroke *stroke, const struct curve *piece, float from_radius_mm, float duration_s)
{
    float length_mm = curve_length(piece);
    float longest_mm = fmaxf(0.4F * stroke->brush.width_mm, 2);
    float for_roundness = sqrtf(length_mm * curve_turning(piece) / 0.3F);
    int count = (int)clampf(ceilf(fmaxf(length_mm / longest_mm, for_roundness)), 1, 512);
    /* A pen's pressure is meant as it comes. A finger's speed is rough, and is followed more slowly. */
    float lag_mm = (stroke->finger.pressure > 0 ? 0.1F : 0.5F) * stroke->brush.width_mm;
    float lags = (length_mm / lag_mm + duration_s / 0.07F) / count;
    for (int i = 1; i <= count; i++) {
        float t = (float)i / count;
        struct tip tip = tip_at(stroke, curve_point(piece, t));
        tip.radius_mm = ease_radius(stroke, mixf(from_radius_mm, wanted_radius_mm(stroke), t), lags);
        stroke->dab.push = vec2_scale(stroke->path.chord, smoothstepf(0, 150, stroke->speed_mm_s));
        emit(stroke, tip, 0);
    }
}

/* The tip lands first and the belly follows, which makes a tap a teardrop. */
static void land(struct stroke *stroke)
{
    float radius_mm = wanted_radius_mm(stroke) * (is_wash(stroke) || stroke->finger.pressure > 0 ? 1 : 0.72F);
    struct vec2 centre_mm = stroke->finger.position_mm;
    struct vec2 way = slant(stroke);
    float reach_mm = is_wash(stroke) ? 0 : 2.5F * radius_mm;
    struct tip tip = {
        .centre_mm = vec2_along(centre_mm, way, -reach_mm), .heading = way, .squash = squash(stroke)};
    charge(stroke, &tip);
    tip.dryness *= 0.2F;
    stroke->dab.to = tip;
    stroke->dab.body_mm = stroke->eased_radius_mm = radius_mm;
    for (int i = 1; i <= 3; i++) {
        float left = 1 - i / 3.0F;
        tip.centre_mm = vec2_along(centre_mm, way, -reach_mm * left);
        tip.radius_mm = radius_mm * (1 - 0.55F * left - 0.45F * left * left);
        tip.travelled_mm += reach_mm / 3;
        emit(stroke, tip, 0);
    }
    stroke->dab.body_mm = 0;
}

void stroke_begin(struct stroke *stroke, const struct contact *contact, int owner, struct random random,
                  struct dab_sink sink)
{
    *stroke = (struct stroke){
        .sink = sink,
        .brush = contact->brush,
        .finger = *contact,
        .path = {.end_mm = contact->position_mm},
        .dab = {.side = contact->brush.side, .owner = owner, .is_wash = contact->brush.tool == TOOL_WASH},
        .moved_ns = contact->time_ns,
        .rested_ns = contact->time_ns,
    };
    stroke->dab.hair_seed = random_between(&random, 0, 1);
    stroke->character = random_between(&random, 0, 1);
    land(stroke);
}

static void follow(struct stroke *stroke, float slack_mm, float from_radius_mm, int64_t time_ns)
{
    struct curve piece;
    bool is_first = stroke->path.chord_mm == 0;
    /* Short pieces in quick succession would cost dabs and add nothing. */
    float shortest_mm = 0.1F + slack_mm * (seconds_of(time_ns - stroke->moved_ns) < 0.014 ? 0.65F : 0.1F);
    if (!path_follow(&stroke->path, stroke->finger.position_mm, slack_mm, shortest_mm, &piece))
        return;
    if (is_first)
        stroke->dab.to.heading = stroke->path.chord;
    /* Reports can come in bursts with one time stamp. */
    float duration_s = clampf((float)seconds_of(time_ns - stroke->moved_ns), 0.002F, 0.25F);
    float speed_mm_s = fminf(stroke->path.chord_mm / duration_s, 4000);
    stroke->speed_mm_s = mixf(speed_mm_s, stroke->speed_mm_s, expf(-duration_s / 0.035F));
    stroke->moved_ns = stroke->rested_ns = time_ns;
    sweep(stroke, &piece, from_radius_mm, duration_s);
}

void stroke_move(struct stroke *stroke, const struct contact *contact)
{
    float from_radius_mm = wanted_radius_mm(stroke);
    stroke->finger = *contact;
    /* Less than the radius, so the ink always reaches the finger. */
    float slack_mm = is_wash(stroke) ? 0 : fminf(0.5F * stroke->dab.to.radius_mm, 4);
    follow(stroke, slack_mm, from_radius_mm, contact->time_ns);
}

void stroke_wait(struct stroke *stroke, int64_t time_ns)
{
    /* Longer than the gap between an IR frame's reports. */
    const float pause_s = 0.045F;
    float still_s = (float)seconds_of(time_ns - stroke->moved_ns);
    if (still_s < pause_s || is_wash(stroke))
        return;
    float duration_s = fminf((float)seconds_of(time_ns - stroke->rested_ns), 0.1F);
    stroke->rested_ns = time_ns;
    stroke->speed_mm_s *= expf(-duration_s / 0.035F);
    struct tip tip = stroke->dab.to;
    tip.radius_mm =
        ease_radius(stroke, wanted_radius_mm(stroke) * (1 + 0.15F * smoothstepf(0.1F, 1.5F, still_s)),
                    duration_s / 0.05F);
    tip.radius_mm = fmaxf(tip.radius_mm, stroke->dab.to.radius_mm);
    float room = deepest_pool * tip.water - stroke->pooled;
    float soak = room > 0.1F ? room * duration_s / 3 * smoothstepf(0.05F, 0.4F, still_s) : 0;
    if (soak == 0 && tip.radius_mm < stroke->dab.to.radius_mm + 0.002F)
        return;
    stroke->pooled += soak;
    stroke->dab.push = (struct vec2){0, 0};
    emit(stroke, tip, soak);
}

/* The brush rises while still moving, and its hairs draw together to a point. Dry ones lift off one by one.
 */
static void draw_tail(struct stroke *stroke)
{
    enum { PIECES = 6 };
    struct tip start = stroke->dab.to;
    float length_mm = start.radius_mm * mixf(1.5F, 9, smoothstepf(30, 600, stroke->speed_mm_s));
    float splay = smoothstepf(0.15F, 0.4F, start.dryness);
    float angle = atan2f(stroke->path.tangent.y, stroke->path.tangent.x);
    float turn = clampf(0.6F * stroke->path.curvature * length_mm, -0.6F, 0.6F) / PIECES;
    for (int i = 1; i <= PIECES; i++) {
        float t = (float)i / PIECES;
        angle += turn;
        struct tip tip =
            tip_at(stroke, vec2_along(stroke->dab.to.centre_mm, vec2_heading(angle), length_mm / PIECES));
        tip.radius_mm = start.radius_mm * (1 - (1 - 0.7F * splay) * t * (0.45F + 0.55F * t));
        tip.dryness = start.dryness + splay * t * (0.4F + t);
        tip.water = start.water * (1 - 0.7F * t);
        emit(stroke, tip, 0);
    }
}

void stroke_end(struct stroke *stroke, const struct contact *contact)
{
    stroke_wait(stroke, contact->time_ns);
    if (contact->phase == CONTACT_UP && !is_wash(stroke) && stroke->speed_mm_s > 30)
        draw_tail(stroke);
}
