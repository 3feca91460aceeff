/*
 * Regular script is made of a few movements, and a movement's direction and length tell which it is. A line
 * is cut at its corners, each part takes the form of its movement, and the brush presses where it lands,
 * turns and stops. The second stroke of 永 is
 *
 *     head, 横 to the right, turn, 竖 down, turn, 钩 up to the left, which ends in a point
 */
#include "import/gesture.h"

#define KEY_COUNT 9
#define PRESSED_WIDTH 1.2F
#define PRESSED_PACE 0.45F
#define DOT_WIDTHS 2.9F /* a stroke this short is a dot, and a last part this short a hook */

enum movement { ACROSS, DOWN, SWEEP, PRESS, FLICK, DOT };

static const struct form {
    float widths[KEY_COUNT]; /* evenly spaced along the part */
    bool has_head;
    bool ends_in_point;
} forms[] = {
    [ACROSS] = {{0.95F, 0.85F, 0.76F, 0.71F, 0.69F, 0.71F, 0.76F, 0.83F, 0.9F}, true, false}, /* 横 */
    [DOWN] = {{1.1F, 1.05F, 0.98F, 0.93F, 0.91F, 0.92F, 0.96F, 1, 1.02F}, true, false},       /* 竖 */
    [SWEEP] = {{1.1F, 1.02F, 0.97F, 0.93F, 0.86F, 0.75F, 0.58F, 0.36F, 0.05F}, true, true},   /* 撇 */
    [PRESS] = {{0.25F, 0.48F, 0.68F, 0.88F, 1.1F, 1.36F, 1.62F, 0.95F, 0.05F}, false, true},  /* 捺 */
    [FLICK] = {{1.2F, 1.16F, 1.08F, 0.96F, 0.82F, 0.66F, 0.48F, 0.28F, 0.05F}, true, true},   /* 钩, 提 */
    [DOT] = {{0.2F, 0.42F, 0.64F, 0.84F, 1.02F, 1.17F, 1.28F, 1.3F, 1.1F}, false, false},     /* 点 */
};

struct part {
    int first, last;
    bool opens, closes; /* the line, rather than meeting another part */
    enum movement movement;
};

static enum movement movement_of(const struct spine *spine, const struct part *part)
{
    struct vec2 way = vec2_sub(spine->points[part->last], spine->points[part->first]);
    float angle = atan2f(way.y, way.x);
    bool is_short = spine_widths(spine, part->last - part->first) < DOT_WIDTHS;
    if (!part->closes)
        return fabsf(way.x) > 2 * fabsf(way.y) ? ACROSS : DOWN;
    if (is_short && part->opens && angle > radians(20))
        return DOT;
    if (angle < radians(-25) || (is_short && !part->opens && angle > radians(120)))
        return FLICK;
    if (angle < radians(20))
        return ACROSS;
    if (angle < radians(65))
        return PRESS;
    return angle < radians(110) ? DOWN : SWEEP;
}

static float form_width(const struct form *form, float share)
{
    int key = MIN((int)(share * (KEY_COUNT - 1)), KEY_COUNT - 2);
    return mixf(form->widths[key], form->widths[key + 1], share * (KEY_COUNT - 1) - (float)key);
}

static void press(struct touch *touch, float widths_away)
{
    float nearness = 1 - smoothstepf(0.15F, 1.4F, widths_away);
    touch->width = mixf(touch->width, PRESSED_WIDTH, nearness);
    touch->pace = mixf(touch->pace, PRESSED_PACE, nearness);
}

/* The tip lands first, from the upper left, and leaves the slanted edge of a head. */
static void land(struct touch *touch, float widths_in)
{
    float aloft = 1 - clampf(widths_in / 0.5F, 0, 1);
    press(touch, widths_in - 0.4F);
    touch->width = mixf(touch->width, 0.3F, aloft);
    touch->shift = vec2_along(touch->shift, (struct vec2){-0.3F, -0.3F}, aloft);
}

static struct touch touch_in(const struct spine *spine, const struct part *part, int index)
{
    const struct form *form = &forms[part->movement];
    float share = (float)(index - part->first) / (float)(part->last - part->first);
    struct touch touch = {.width = form_width(form, share), .pace = 1};
    struct vec2 heading = spine_heading(spine, index);
    if (form->ends_in_point)
        touch.pace += 1.5F * smoothstepf(0.6F, 1, share);
    /* The foot of 捺 swells below the line only, so that its upper edge runs smooth. */
    if (part->movement == PRESS)
        touch.shift = vec2_scale((struct vec2){-heading.y, heading.x}, 0.4F * (touch.width - 0.7F) * share);

    if (!form->ends_in_point && part->movement != DOT)
        press(&touch, spine_widths(spine, part->last - index));
    if (!part->opens)
        press(&touch, spine_widths(spine, index - part->first) / (form->ends_in_point ? 1.01F - share : 1));
    else if (form->has_head)
        land(&touch, spine_widths(spine, index));
    return touch;
}

struct touch *gesture_plan(const struct spine *spine)
{
    struct touch *touches = g_new0(struct touch, spine->last + 1);
    bool is_loop = spine_widths(spine, spine->last) > DOT_WIDTHS &&
                   vec2_distance(spine->points[0], spine->points[spine->last]) < spine->width_px / 2;
    for (struct part part = {0}; part.first < spine->last; part.first = part.last) {
        part.last = spine_next_corner(spine, part.first);
        part.opens = part.first == 0 && !is_loop;
        part.closes = part.last == spine->last && !is_loop;
        part.movement = movement_of(spine, &part);
        for (int i = part.first; i <= part.last; i++)
            touches[i] = touch_in(spine, &part, i);
    }
    return touches;
}
