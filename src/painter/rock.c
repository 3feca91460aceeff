#include "painter/rock.h"

void rock_paint_edge(struct hand *hand, const struct line *edge, float width, float tone)
{
    for (float from = 0; from < 0.9F;) {
        float to = fminf(from + hand_any(hand, 11, 26) * width / edge->length, 1);
        struct line part = line_part(edge, from, to);
        struct gesture gesture = {
            .line = &part,
            .brush = hand_dip(width, tone * (1 - 0.5F * from * to) * hand_any(hand, 0.75F, 1.05F),
                              hand_any(hand, 0.25F, 0.5F), hand_any(hand, 0.8F, 1.5F)),
            .duration_s = 0.08F + part.length / 150,
        };
        for (int i = 0; i < GESTURE_KNOTS - 1; i++)
            gesture.pressures[i] = hand_any(hand, 0.05F, i % 2 ? 0.95F : 0.45F);
        hand_paint(hand, &gesture);
        from = to + hand_any(hand, 0.5F, 4.5F) * width / edge->length;
    }
}

void rock_paint_rub(struct hand *hand, struct vec2 from, float angle, float length, float width, float tone)
{
    hand_paint(hand, &(struct gesture){.curve = hand_arc(from, angle, length, 0.4F * cosf(angle)),
                                       .brush = hand_dip(width, tone, 0.08F,
                                                         length / (25 * width) * hand_any(hand, 0.7F, 1.2F)),
                                       .duration_s = 0.05F + length / 300,
                                       .pressures = {0.15F, 0.5F, 0.6F, 0.55F, 0.5F, 0.4F, 0.25F},
                                       .flicks = true});
}

void rock_paint_shade(struct hand *hand, const struct line *edge, float width, float tone, float side)
{
    struct line path = {0};
    struct gesture gesture = {
        .line = &path,
        .brush = hand_dip_side(width, tone, -side),
        .duration_s = 0.15F + edge->length / 150,
        .pressures = {0.02F, 0.3F, 0.55F, 0.6F, 0.6F, 0.55F, 0.5F},
        .flicks = true,
    };
    for (int i = 0; i < 3 * GESTURE_KNOTS - 2; i++) {
        float t = (float)i / (3 * GESTURE_KNOTS - 3);
        float radius = 0.4F * width * (0.15F + 1.7F * hand_pressure(&gesture, t));
        line_add(&path,
                 vec2_along(line_point(edge, t), vec2_heading(line_angle(edge, t) + side * PI / 2), radius));
    }
    gesture.brush.load = fmaxf(edge->length / (25 * width) * hand_any(hand, 0.8F, 1.05F), 0.05F);
    hand_paint(hand, &gesture);
}

void rock_paint_dot(struct hand *hand, struct vec2 at, float angle, float size, float tone)
{
    struct gesture gesture = {
        .curve = hand_arc(vec2_along(at, vec2_heading(angle), -0.7F * size), angle, 1.4F * size, 0.3F),
        .brush = hand_dip(size, tone, 0.65F, 2),
        .duration_s = 0.07F,
        .pressures = {0.1F, 0.35F, 0.55F, 0.62F, 0.6F, 0.5F, 0.35F},
    };
    hand_paint(hand, &gesture);
}

void rock_paint_moss(struct hand *hand, struct vec2 at, float angle, float size, float tone, int count)
{
    for (int i = 0; i < count; i++) {
        struct vec2 place =
            vec2_along(at, vec2_heading(angle), size * (i % 2 ? -0.7F : 1) * i * hand_any(hand, 0.5F, 1.7F));
        place.y += hand_any(hand, -1.1F, 1.5F) * size;
        rock_paint_dot(hand, place, hand_any(hand, -0.1F, 0.5F),
                       size * hand_any(hand, 0.7F, 1.35F) * (1 - 0.55F * i / count), tone);
    }
}

static void paint_crease(struct hand *hand, const struct line *crease, float side, float tone)
{
    rock_paint_edge(hand, crease, 2.8F, tone);
    for (int i = 0; i < 4; i++) {
        float share = 0.1F + 0.2F * i + hand_any(hand, 0, 0.15F);
        rock_paint_rub(hand, line_point(crease, share),
                       line_angle(crease, share) + side * hand_any(hand, 0.2F, 0.5F), hand_any(hand, 14, 30),
                       hand_any(hand, 6, 13), tone * hand_any(hand, 0.2F, 0.42F));
    }
}

/* "A rock has three faces", and creases part them. All dry work comes first, for wet paper refuses it. */
static void paint_faces(struct hand *hand, const struct line *outline, float top, struct vec2 foot,
                        float tone)
{
    struct line creases[3];
    float sides[LENGTH(creases)];
    for (size_t i = 0; i < LENGTH(creases); i++) {
        float share = 0.22F + 0.22F * i + hand_any(hand, 0, 0.12F);
        struct vec2 from = line_point(outline, share);
        struct vec2 way =
            vec2_sub(vec2_mix(foot, line_point(outline, share > top), 1.6F * fabsf(share - top)), from);
        sides[i] = share < top ? -1 : 1;
        creases[i] = line_crooked(hand_dice(hand), from, atan2f(way.y, way.x) + 0.45F * sides[i],
                                  hand_any(hand, 0.65F, 0.95F) * vec2_length(way), -0.8F * sides[i], 0.6F);
        paint_crease(hand, &creases[i], sides[i], tone);
    }
    for (size_t i = 0; i < LENGTH(creases); i++)
        rock_paint_shade(hand, &creases[i], 8 + 0.1F * creases[i].length, 0.3F * tone, sides[i]);
}

void rock_paint(struct hand *hand, const struct line *outline, struct vec2 foot, float tone)
{
    float top = hand_any(hand, 0.4F, 0.5F);
    struct line before = line_part(outline, top, 0);
    struct line after = line_part(outline, top - 0.02F, 1);
    rock_paint_edge(hand, &before, 3.8F, tone);
    rock_paint_edge(hand, &after, 4.4F, tone);
    paint_faces(hand, outline, top, foot, 0.9F * tone);
    /* The shading stops short, for its tail runs on. */
    before = line_part(outline, top, 22 / outline->length);
    after = line_part(outline, top - 0.02F, 1 - 26 / outline->length);
    rock_paint_shade(hand, &before, 28, 0.32F * tone, -1);
    rock_paint_shade(hand, &after, 34, 0.4F * tone, 1);
    for (int i = 0; i < 4; i++) {
        float share = 0.1F + 0.2F * i + hand_any(hand, 0, 0.2F);
        rock_paint_moss(hand, line_point(outline, share), line_angle(outline, share), 3.4F, 0.97F, 3 + i % 3);
    }
}
