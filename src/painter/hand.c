#include "painter/hand.h"

#include "shaders/layout.h"

static const float report_s = 0.012F;

void hand_pause(struct hand *hand, float duration_s)
{
    hand->time_ns += nanoseconds_of(duration_s);
}

float hand_pressure(const struct gesture *gesture, float t)
{
    float position = t * (GESTURE_KNOTS - 1);
    int knot = clampi((int)position, 0, GESTURE_KNOTS - 2);
    const float *p = gesture->pressures;
    float before = knot > 0 ? p[knot - 1] : 2 * p[0] - p[1];
    float after = knot < GESTURE_KNOTS - 2 ? p[knot + 2] : 2 * p[knot + 1] - p[knot];
    struct curve spline = {{{p[knot], 0},
                            {p[knot] + (p[knot + 1] - before) / 6, 0},
                            {p[knot + 1] - (after - p[knot]) / 6, 0},
                            {p[knot + 1], 0}}};
    return clampf(curve_point(&spline, position - knot).x, 0.001F, 1);
}

static struct vec2 point_at(const struct gesture *gesture, float t)
{
    return gesture->line ? line_point(gesture->line, t) : curve_point(&gesture->curve, t);
}

void hand_paint(struct hand *hand, const struct gesture *gesture)
{
    const struct affine *map = &hand->to_sheet;
    float reaching_mm_s = 700 * map->yy;
    struct vec2 start_mm = affine_apply(map, point_at(gesture, 0));
    hand_pause(hand, hand->strokes ? 0.09F + vec2_distance(start_mm, hand->position_mm) / reaching_mm_s : 0);

    struct contact contact = {.id = ++hand->strokes, .brush = gesture->brush, .tilt_deg = gesture->tilt_deg};
    contact.brush.width_mm = clampf(contact.brush.width_mm * map->yy, 0.2F, 200);
    contact.tilt_deg.x *= copysignf(1, map->xx);
    contact.brush.side *= copysignf(1, map->xx);
    int reports = (int)ceilf(gesture->duration_s / report_s);
    for (int i = 0; i <= reports; i++) {
        float t = (float)i / reports;
        contact.phase = i == 0 ? CONTACT_DOWN : CONTACT_MOVE;
        contact.time_ns = hand->time_ns;
        contact.position_mm = affine_apply(map, point_at(gesture, t));
        contact.pressure = hand_pressure(gesture, t);
        hand->handler(hand->context, &contact);
        hand_pause(hand, report_s);
    }
    hand->position_mm = contact.position_mm;
    contact.phase = gesture->flicks ? CONTACT_UP : CONTACT_CANCEL;
    contact.time_ns = hand->time_ns;
    hand->handler(hand->context, &contact);
}

struct curve hand_arc(struct vec2 from, float angle, float length, float turn)
{
    struct curve curve = {{from}};
    for (int i = 1; i < 4; i++)
        curve.points[i] =
            vec2_along(curve.points[i - 1], vec2_heading(angle + turn * (i - 1) / 2), length / 3);
    return curve;
}

struct brush_spec hand_dip(float width, float tone, float water, float load)
{
    struct brush_spec brush = brush_spec_for_tone(width, tone);
    brush.water = water;
    brush.load = fmaxf(load, 0.05F);
    return brush;
}

struct brush_spec hand_dip_side(float width, float tone, float side)
{
    struct brush_spec brush = hand_dip(width, tone, 0.6F, 1);
    brush.dense = fminf(brush.dense + brush.light * LIGHT_ABSORBANCE / DENSE_ABSORBANCE, 1);
    brush.light = 0;
    brush.side = side;
    return brush;
}
