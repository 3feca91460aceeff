#include "painter/scenery.h"

#include "painter/rock.h"

/* A fine stroke that swells a little and ends in a point. */
static void flick(struct hand *hand, struct curve curve, float width, float tone)
{
    hand_paint(hand, &(struct gesture){.curve = curve,
                                       .brush = hand_dip(width, tone, 0.7F, 4),
                                       .duration_s = 0.06F + curve_length(&curve) / 200,
                                       .pressures = {0.35F, 0.55F, 0.6F, 0.55F, 0.45F, 0.3F, 0.1F}});
}

static struct vec2 beside(struct vec2 at, float size, float x, float y)
{
    return vec2_along(at, (struct vec2){x, y}, size);
}

/* One stroke, pressed ever harder on its way down. */
void scenery_paint_far_tree(struct hand *hand, struct vec2 root, float height, float tone)
{
    hand_paint(hand,
               &(struct gesture){.curve = hand_arc(beside(root, height, 0, -1), PI / 2, 1.15F * height, 0),
                                 .brush = hand_dip(0.26F * height, tone, 0.6F, 2),
                                 .duration_s = 0.14F,
                                 .pressures = {0.01F, 0.15F, 0.5F, 0.3F, 0.85F, 0.5F, 0.3F}});
}

static struct line paint_trunk(struct hand *hand, struct vec2 root, float height, float lean, float tone)
{
    struct line trunk =
        line_crooked(hand_dice(hand), root, 1.6F * lean - PI / 2, height, -1.2F * lean, 0.32F);
    hand_paint(hand, &(struct gesture){.line = &trunk,
                                       .brush = hand_dip(0.04F * height, 0.85F * tone, 0.5F, 1.5F),
                                       .duration_s = 0.2F + height / 90,
                                       .pressures = {0.8F, 0.55F, 0.52F, 0.42F, 0.35F, 0.22F, 0.1F}});
    return trunk;
}

static struct line paint_bough(struct hand *hand, struct vec2 from, float angle, float length, float turn,
                               float tone)
{
    struct line bough = line_crooked(hand_dice(hand), from, angle, length, turn, 0.45F);
    hand_paint(hand, &(struct gesture){.line = &bough,
                                       .brush = hand_dip(0.6F + 0.02F * length, tone, 0.7F, 3),
                                       .duration_s = 0.1F + length / 130,
                                       .pressures = {0.7F, 0.55F, 0.5F, 0.42F, 0.35F, 0.25F, 0.1F}});
    return bough;
}

/* A pale cloud among the dark leaves, which gives a crown its bulk. */
static void paint_haze(struct hand *hand, const struct line *bough, float width, float tone)
{
    struct line cloud = {0};
    for (int i = 0; i < 6; i++)
        line_add(&cloud, beside(line_point(bough, 0.3F + 0.14F * i), width, 0, i % 2 ? -0.55F : -0.1F));
    struct gesture gesture = {
        .line = &cloud, .brush = hand_dip(width, 0.27F * tone, 1, 1), .duration_s = 0.2F};
    gesture.brush.tool = TOOL_WASH;
    hand_paint(hand, &gesture);
}

/* A fan of needles, scribbled out and back without lifting the brush. */
static void paint_needles(struct hand *hand, struct vec2 at, float size, float tone)
{
    enum { NEEDLES = 6 };
    struct line fan = {0};
    for (int i = 0; i < NEEDLES; i++) {
        struct vec2 way = vec2_heading(-0.15F - 0.57F * i + hand_stray(hand, 0.1F));
        line_add(&fan, beside(at, size, 0.2F * way.x, 0));
        line_add(&fan, beside(at, size * hand_any(hand, 0.8F, 1.15F), way.x, 0.72F * way.y));
    }
    hand_paint(hand, &(struct gesture){.line = &fan,
                                       .brush = hand_dip(0.3F + 0.06F * size, tone, 0.7F, 12),
                                       .duration_s = 0.012F * 6 * NEEDLES,
                                       .pressures = {0.4F, 0.5F, 0.4F, 0.55F, 0.4F, 0.5F, 0.3F}});
}

void scenery_paint_pine(struct hand *hand, struct vec2 root, float height, float lean, float tone)
{
    enum { TIERS = 6 };
    struct line trunk = paint_trunk(hand, root, height, lean, tone);
    for (int i = 0; i < TIERS; i++) {
        float side = i % 2 ? -1 : 1;
        float length = height * (0.16F + 0.05F * i) * hand_any(hand, 0.75F, 1.15F) * (1 + side * lean);
        struct line bough = paint_bough(hand, line_point(&trunk, 1 - 0.095F * i),
                                        side * (PI / 2 + 0.08F * i) - PI / 2, length, -0.3F * side, tone);
        float size = 1.6F + 0.052F * height;
        int tufts = 1 + (int)(0.5F * length / size);
        for (int tuft = 0; tuft < tufts; tuft++) {
            struct vec2 at = line_point(&bough, mixf(1, i < 2 ? -0.4F : 0.15F, (float)tuft / tufts));
            paint_needles(hand, beside(at, size, 0, hand_any(hand, -0.5F, 0.15F)), size,
                          tone * hand_any(hand, 0.8F, 1));
        }
        paint_haze(hand, &bough, 0.075F * height, tone);
    }
}

void scenery_paint_leafy_tree(struct hand *hand, struct vec2 root, float height, float lean, float tone)
{
    struct line trunk = paint_trunk(hand, root, 0.85F * height, lean, fminf(tone + 0.2F, 1));
    for (int i = 0; i < 4; i++) {
        float side = i % 2 ? -1 : 1;
        struct line bough =
            paint_bough(hand, line_point(&trunk, 0.9F - 0.14F * i), side * (0.5F + 0.2F * i) - PI / 2,
                        height * (0.2F + 0.04F * i), -0.3F * side, tone);
        for (int dot = 0; dot < 6 + (int)(height / 12); dot++) {
            struct vec2 at = line_point(&bough, hand_any(hand, 0.4F, 1));
            at = beside(at, height, hand_any(hand, -0.12F, 0.12F), hand_any(hand, -0.11F, 0.04F));
            rock_paint_dot(hand, at, hand_stray(hand, 0.3F),
                           (14 + 0.62F * height) * hand_any(hand, 0.028F, 0.05F),
                           tone * hand_any(hand, 0.6F, 1));
        }
        paint_haze(hand, &bough, 2 + 0.085F * height, 0.8F * tone);
    }
}

void scenery_paint_pavilion(struct hand *hand, struct vec2 floor, float size)
{
    struct vec2 apex = beside(floor, size, 0, -1);
    flick(hand, hand_arc(apex, PI / 2 + 0.6F, 0.8F * size, 1), 1.5F, 0.85F);
    flick(hand, hand_arc(apex, PI / 2 - 0.6F, 0.8F * size, -1), 1.5F, 0.85F);
    flick(hand, hand_arc(beside(floor, size, -0.62F, -0.62F), 0.1F, 1.24F * size, -0.2F), 1.1F, 0.8F);
    flick(hand, hand_arc(beside(floor, size, -0.65F, 0.04F), 0, 1.3F * size, 0), 1.6F, 0.7F);
    rock_paint_dot(hand, beside(apex, size, 0, -0.04F), PI / 2, 1.2F, 0.9F);
    for (int i = 0; i < 3; i++)
        flick(
            hand,
            hand_arc(beside(floor, size, 0.14F * i * i + 0.06F * i - 0.34F, -0.58F), PI / 2, 0.62F * size, 0),
            0.9F, 0.8F);
}

/* An old man fishes from the bow, with his back to the awning. */
void scenery_paint_boat(struct hand *hand, struct vec2 at, float length)
{
    flick(hand, hand_arc(beside(at, length, -0.5F, -0.06F), 0.3F, length, -0.6F), 0.07F * length, 0.92F);
    flick(hand, hand_arc(beside(at, length, -0.32F, -0.05F), -0.7F, 0.36F * length, 1.6F), 0.08F * length,
          0.55F);
    flick(hand, hand_arc(beside(at, length, 0.2F, -0.01F), -1.4F, 0.17F * length, 0.2F), 0.085F * length,
          0.85F);
    flick(hand, hand_arc(beside(at, length, 0.15F, -0.185F), -0.35F, 0.17F * length, 0.9F), 0.04F * length,
          0.95F);
    flick(hand, hand_arc(beside(at, length, 0.25F, -0.08F), -0.55F, 0.6F * length, 0.4F), 0.4F, 0.7F);
    scenery_paint_shoal(hand, beside(at, length, -0.6F, 0.12F), 1.2F * length, 1.5F, 0.16F);
}

void scenery_paint_birds(struct hand *hand, struct vec2 at, int count)
{
    for (int i = 0; i < count; i++) {
        float wing = hand_any(hand, 3.6F, 4.6F) * (1 - 0.06F * i);
        float tilt = hand_stray(hand, 0.2F);
        float beat = hand_any(hand, 0.5F, 1.1F);
        flick(hand, hand_arc(at, tilt - beat, wing, 0.8F), 0.9F, 0.8F - 0.05F * i);
        flick(hand, hand_arc(at, PI + tilt + beat, wing, -0.8F), 0.9F, 0.8F - 0.05F * i);
        at = beside(at, 1, hand_any(hand, 6, 15), hand_any(hand, -8, 3));
    }
}

void scenery_paint_shoal(struct hand *hand, struct vec2 from, float length, float width, float tone)
{
    for (int i = 0; i < 3; i++) {
        struct line line = line_crooked(hand_dice(hand), from, 0, length, 0, 0.07F);
        hand_paint(hand, &(struct gesture){.line = &line,
                                           .brush = hand_dip(width, tone, 0.4F, length / (24 * width)),
                                           .duration_s = 0.1F + length / 180,
                                           .pressures = {0.02F, 0.4F, hand_any(hand, 0.3F, 0.8F),
                                                         hand_any(hand, 0.3F, 0.8F), 0.35F, 0.2F, 0.02F},
                                           .flicks = true});
        from = beside(from, 1, hand_any(hand, -0.1F, 0.45F) * length, hand_any(hand, 0.9F, 1.5F) * width);
        length *= hand_any(hand, 0.55F, 0.85F);
        width *= 0.75F;
        tone *= 0.7F;
    }
}
