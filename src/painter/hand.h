#pragma once

#include "brush/path.h"
#include "input/contact.h"
#include "painter/dice.h"
#include "painter/line.h"

/* Moves a pen over the sheet at a human pace, and reports it as any device would. */
struct hand {
    contact_handler *handler;
    void *context;
    struct affine to_sheet; /* from the painter's own units; it may scale and mirror */
    struct vec2 sheet;      /* in those units */
    struct dice dice;
    int64_t time_ns;
    struct vec2 position_mm;
    uint32_t strokes;
};

#define GESTURE_KNOTS 7

/* One stroke, in the painter's units. */
struct gesture {
    struct curve curve;
    const struct line *line; /* if there is one, it stands in for the curve */
    struct brush_spec brush;
    float duration_s;
    float pressures[GESTURE_KNOTS]; /* evenly spaced along it */
    struct vec2 tilt_deg;
    bool flicks; /* lifts while moving, which leaves a tail */
};

void hand_paint(struct hand *hand, const struct gesture *gesture);
void hand_pause(struct hand *hand, float duration_s);

/* At that share of the way along. */
float hand_pressure(const struct gesture *gesture, float t);

/* Leaves `from` at that angle, and turns evenly by `turn` radians. */
struct curve hand_arc(struct vec2 from, float angle, float length, float turn);

struct brush_spec hand_dip(float width, float tone, float water, float load);

/* Dense ink on one side of a wet brush and none on the other, so that one stroke shades from dark to nothing.
 */
struct brush_spec hand_dip_side(float width, float tone, float side);

#define hand_dice(hand) dice_here(&(hand)->dice)
#define hand_any(hand, low, high) random_between(hand_dice(hand), low, high)
#define hand_below(hand, limit) random_below(hand_dice(hand), limit)
#define hand_chance(hand, share) (hand_any(hand, 0, 1) < (share))

/* Mostly within that spread of zero. */
#define hand_stray(hand, spread) ((spread)*random_bell(hand_dice(hand)))

/* The point at those shares of the sheet's width and height. */
static inline struct vec2 hand_place(const struct hand *hand, float x, float y)
{
    return (struct vec2){x * hand->sheet.x, y * hand->sheet.y};
}

static inline bool hand_has_tall_sheet(const struct hand *hand)
{
    return hand->sheet.y > 1.15F * hand->sheet.x;
}
