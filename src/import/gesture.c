/*
 * Regular script is made of a few movements, and a movement's direction and length tell which it is. A line
 * is cut at its corners, each part takes the form of its movement, and the brush presses where it lands,
 * turns and stops. The second stroke of 永 is
 *
 *     head, 横 to the right, turn, 竖 down, turn, 钩 up to the left, which ends in a point
 */
#include "import/gesture.h"

#include <stdlib.h>

#define KEY_COUNT 9
#define TIP_WIDTH 0.35F
#define PRESSED_PACE 0.45F
#define DOT_WIDTHS 3.4F      /* a stroke this short is a dot, and a last part this short a hook */
#define LONG_DOT_WIDTHS 4.5F /* too short for the foot of 捺 */

enum movement { ACROSS, DOWN, SWEEP, PRESS, FLICK, DOT };

static const struct form {
    float widths[KEY_COUNT]; /* evenly spaced along the part */
    float pressed_width;     /* of its head, and of its end if it stops; 0 if it has no head */
    float closing_pace;      /* 0 if it stops, rather than ending in a point */
} forms[] = {
    [ACROSS] = {{0.84F, 0.8F, 0.76F, 0.73F, 0.72F, 0.72F, 0.73F, 0.74F, 0.74F}, 0.9F, 0}, /* 横 */
    [DOWN] = {{1.08F, 1.04F, 0.99F, 0.95F, 0.93F, 0.94F, 0.97F, 1.01F, 1.04F}, 1.08F, 0}, /* 竖 */
    [SWEEP] = {{1, 0.96F, 0.93F, 0.9F, 0.85F, 0.77F, 0.64F, 0.44F, 0.1F}, 1, 4},          /* 撇 */
    [PRESS] = {{0.3F, 0.55F, 0.76F, 0.96F, 1.16F, 1.38F, 1.62F, 0.95F, 0.1F}, 0, 2},      /* 捺 */
    [FLICK] = {{1.04F, 0.98F, 0.9F, 0.8F, 0.69F, 0.56F, 0.42F, 0.27F, 0.1F}, 1, 2},       /* 钩, 提 */
    [DOT] = {{0.25F, 0.46F, 0.66F, 0.84F, 1, 1.12F, 1.2F, 1.22F, 1.1F}, 0, 0},            /* 点 */
};

struct part {
    int first, last;
    bool opens, closes; /* the line, rather than meeting another part */
    enum movement movement;
    float entry_width;
};

static enum movement movement_of(const struct spine *spine, const struct part *part)
{
    struct vec2 way = vec2_sub(spine->points[part->last], spine->points[part->first]);
    float angle = atan2f(way.y, way.x);
    float length_widths = spine_widths(spine, part->last - part->first);
    bool is_short = length_widths < DOT_WIDTHS;
    if (!part->closes)
        return fabsf(way.x) > 2 * fabsf(way.y) ? ACROSS : DOWN;
    if (is_short && part->opens && angle > radians(20))
        return DOT;
    if (angle < radians(-25) || (is_short && !part->opens && angle > radians(120)))
        return FLICK;
    if (angle < radians(20))
        return ACROSS;
    if (angle < radians(65))
        return part->opens && length_widths < LONG_DOT_WIDTHS ? DOT : PRESS;
    return angle < radians(part->opens ? 110 : 120) ? DOWN : SWEEP;
}

static float form_width(const struct form *form, float share)
{
    int key = MIN((int)(share * (KEY_COUNT - 1)), KEY_COUNT - 2);
    return mixf(form->widths[key], form->widths[key + 1], share * (KEY_COUNT - 1) - (float)key);
}

static float nearness(float widths_away, float reach_widths)
{
    return 1 - clampf(widths_away / reach_widths, 0, 1);
}

static void press(struct touch *touch, const struct form *form, float widths_away)
{
    float share = 1 - smoothstepf(0.1F, 2, widths_away);
    touch->width = mixf(touch->width, form->pressed_width, share);
    touch->pace = mixf(touch->pace, PRESSED_PACE, share);
}

/* The brush comes in light and presses at once, which cuts the slanted edge of a head or a shoulder. */
static void shape_start(struct touch *touch, const struct part *part, float widths_in)
{
    const struct form *form = &forms[part->movement];
    bool has_head = form->pressed_width > 0;
    float entering = nearness(widths_in, 0.5F);
    if (has_head && part->movement != FLICK)
        press(touch, form, widths_in - 0.4F);
    if (has_head || !part->opens)
        touch->width = mixf(touch->width, part->entry_width, entering);
    if (has_head && part->opens)
        touch->shift = vec2_along(touch->shift, (struct vec2){-0.2F, -0.2F}, entering);
}

static void shape_stop(struct touch *touch, const struct form *form, float widths_left)
{
    float leaving = nearness(widths_left, 0.4F);
    press(touch, form, widths_left - 0.3F);
    touch->width *= (1 + 0.12F * nearness(widths_left, 1.5F)) * (1 - 0.25F * leaving);
    touch->shift = vec2_along(touch->shift, (struct vec2){0.15F, 0.15F}, leaving);
}

/* A centre line rounds its corners, and a brush rounds them again. Reaching past them keeps them firm. */
static void square_corner(struct touch *touch, const struct spine *spine, int corner, int index)
{
    float share = nearness(spine_widths(spine, abs(index - corner)), 1);
    touch->shift = vec2_along(touch->shift, spine_outward(spine, corner), 0.22F * share * share);
    touch->pace = mixf(touch->pace, PRESSED_PACE, share);
}

static struct touch form_touch(const struct part *part, float share, struct vec2 heading)
{
    const struct form *form = &forms[part->movement];
    struct touch touch = {.width = form_width(form, share), .pace = 1};
    if (form->closing_pace > 0)
        touch.pace = mixf(1, form->closing_pace, smoothstepf(0.5F, 1, share));
    /* The foot of 捺 swells below the line only, so that its upper edge runs smooth. */
    if (part->movement == PRESS)
        touch.shift = vec2_scale((struct vec2){-heading.y, heading.x}, 0.4F * (touch.width - 0.7F) * share);
    /* A hook must get clear of the stroke that it springs from. */
    if (part->movement == FLICK && !part->opens)
        touch.shift = vec2_scale(heading, 0.45F * share);
    return touch;
}

static struct touch touch_in(const struct spine *spine, const struct part *part, int index)
{
    float share = (float)(index - part->first) / (float)(part->last - part->first);
    struct touch touch = form_touch(part, share, spine_heading(spine, index));
    shape_start(&touch, part, spine_widths(spine, index - part->first));
    if (part->closes && (part->movement == ACROSS || part->movement == DOWN))
        shape_stop(&touch, &forms[part->movement], spine_widths(spine, part->last - index));
    if (part->first > 0)
        square_corner(&touch, spine, part->first, index);
    if (part->last < spine->last)
        square_corner(&touch, spine, part->last, index);
    return touch;
}

struct touch *gesture_plan(const struct spine *spine)
{
    struct touch *touches = g_new0(struct touch, spine->last + 1);
    bool is_loop = spine_widths(spine, spine->last) > DOT_WIDTHS &&
                   vec2_distance(spine->points[0], spine->points[spine->last]) < spine->width_px / 2;
    touches[0].width = is_loop ? 1 : TIP_WIDTH;
    for (struct part part = {0}; part.first < spine->last; part.first = part.last) {
        part.last = spine_next_corner(spine, part.first);
        part.opens = part.first == 0 && !is_loop;
        part.closes = part.last == spine->last && !is_loop;
        part.movement = movement_of(spine, &part);
        part.entry_width = touches[part.first].width;
        for (int i = part.first; i <= part.last; i++)
            touches[i] = touch_in(spine, &part, i);
    }
    return touches;
}
