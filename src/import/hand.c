#include "import/hand.h"

#define REACH_MM_S 1200 /* between strokes */
#define PAUSE_S 0.08
#define TICK_S 0.0001

static float rounded(float value)
{
    return roundf(value * 100) / 100;
}

/* Rounded, since more digits would only lengthen the file. */
static void report(struct hand *hand, enum contact_phase phase, float pressure)
{
    struct vec2 at_mm = vec2_along(hand->origin_mm, hand->at_px, hand->pixel_mm);
    hand->contact.phase = phase;
    hand->contact.time_ns = llround(hand->time_s / TICK_S) * nanoseconds_of(TICK_S);
    hand->contact.position_mm = (struct vec2){rounded(at_mm.x), rounded(at_mm.y)};
    hand->contact.pressure = rounded(pressure);
    hand->handler(hand->context, &hand->contact);
}

static void travel(struct hand *hand, struct vec2 to_px, float speed_mm_s)
{
    hand->time_s += fmax(vec2_distance(hand->at_px, to_px) * hand->pixel_mm / speed_mm_s, TICK_S);
    hand->at_px = to_px;
}

void hand_down(struct hand *hand, const struct brush_spec *brush, struct vec2 at_px, float pressure)
{
    travel(hand, at_px, REACH_MM_S);
    hand->time_s += PAUSE_S;
    hand->contact.id++;
    hand->contact.brush = *brush;
    report(hand, CONTACT_DOWN, pressure);
}

void hand_move(struct hand *hand, struct vec2 to_px, float pressure, float speed_mm_s)
{
    travel(hand, to_px, speed_mm_s);
    report(hand, CONTACT_MOVE, pressure);
}

void hand_lift(struct hand *hand, enum contact_phase phase)
{
    hand->time_s += TICK_S;
    report(hand, phase, 0);
}
