/*
 * As the manuals teach: one long leaf, a second that crosses it to make a phoenix eye (交凤眼), a third that
 * breaks the eye (破凤眼), and shorter ones to wrap the root. Blossoms are pale, and their hearts dense.
 */
#include "painter/orchid.h"

#include "painter/rock.h"

struct blade {
    float beside; /* where it starts, across the root */
    float angle, turn, length;
    float fold;   /* a sharp turn, two thirds of the way along */
    float recoil; /* the share of its turn that the tip takes back */
};

static const struct blade blades[] = {
    {-0.6F, 0.15F, 1.95F, 1, 0, 0},

    {-0.1F, 0.45F, 1.4F, 0.66F, 0.7F, 0}, {-0.9F, -0.15F, -1.6F, 0.58F, 0, 0},
    {0.3F, -0.2F, 0.8F, 0.74F, 0, 0},     {-1.4F, -0.75F, -0.7F, 0.26F, 0, 0},
    {1.3F, 0.85F, 1.1F, 0.44F, 0, 0},     {-0.2F, -0.42F, -0.3F, 0.46F, -1.2F, 0},
    {1.7F, 1.1F, -0.3F, 0.18F, 0, 0},     {-1, -0.55F, 0.8F, 0.3F, 0, 0},
};

/* A nail's head, a mantis's belly and a rat's tail. Where a leaf twists it thins, and then swells again. */
static const float swellings[][GESTURE_KNOTS] = {
    {0.2F, 0.42F, 0.66F, 0.06F, 0.8F, 0.5F, 0.01F},
    {0.18F, 0.3F, 0.6F, 0.82F, 0.6F, 0.26F, 0.01F},
    {0.2F, 0.46F, 0.76F, 0.58F, 0.04F, 0.5F, 0.01F},
    {0.25F, 0.4F, 0.14F, 0.62F, 0.78F, 0.4F, 0.01F},
};
enum { TWISTED, PLAIN, FOLDED };

static bool is_on_sheet(const struct hand *hand, struct vec2 at, float margin)
{
    return at.x > margin && at.y > margin && at.x < hand->sheet.x - margin && at.y < hand->sheet.y - margin;
}

static struct line trace_blade(struct vec2 at, const struct blade *blade)
{
    enum { PIECES = 36 };
    struct line line = {0};
    for (int i = 0; i <= PIECES; i++) {
        float t = (float)i / PIECES;
        line_add(&line, at);
        float bend = t * (0.6F + 0.4F * t) - 0.6F * blade->recoil * smoothstepf(0.7F, 1.1F, t);
        float angle = blade->angle + blade->turn * bend + blade->fold * smoothstepf(0.6F, 0.7F, t);
        at = vec2_along(at, vec2_heading(angle), blade->length / PIECES);
    }
    return line;
}

/* A leaf keeps its curve, and is shortened until its tip has room. */
static struct line fit_blade(const struct hand *hand, struct vec2 at, struct blade blade)
{
    for (;;) {
        struct line line = trace_blade(at, &blade);
        bool fits = true;
        for (int i = line.count / 3; i < line.count; i++)
            fits = fits && is_on_sheet(hand, line.points[i], 12);
        if (fits || blade.length < 30)
            return line;
        blade.length *= 0.93F;
    }
}

static void cover_spot(struct orchid_cover *cover, struct vec2 at)
{
    if (cover->count < ORCHID_SPOT_LIMIT)
        cover->spots[cover->count++] = at;
}

/* How closely it runs along what is already there. A crossing costs little. */
static float crowding(const struct orchid_cover *cover, const struct line *line, float from, float reach)
{
    float sum = 0;
    for (int i = (int)(from * line->count); i < line->count; i += 2) {
        for (int spot = 0; spot < cover->count; spot++)
            sum += 1 - smoothstepf(0.3F * reach, reach, vec2_distance(line->points[i], cover->spots[spot]));
    }
    return sum;
}

void orchid_cover_line(struct orchid_cover *cover, const struct line *line)
{
    int count = 1 + (int)(line->length / 7);
    for (int i = 1; i <= count; i++)
        cover_spot(cover, line_point(line, (float)i / count));
}

static struct line imagine_leaf(struct hand *hand, const struct orchid *orchid, const struct blade *model,
                                float looseness)
{
    struct blade blade = {
        .angle = orchid->angle + orchid->spread * model->angle + hand_stray(hand, looseness),
        .turn = orchid->sweep * model->turn * (1 + hand_stray(hand, looseness)) +
                orchid->wind * (model->turn < 0 ? 1.2F - model->turn : 0.4F),
        .length = orchid->length * model->length * hand_any(hand, 0.88F, 1.1F),
        .fold = model->fold,
        .recoil = hand_any(hand, 0, 0.6F),
    };
    struct vec2 at = vec2_along(orchid->root, vec2_heading(orchid->angle + PI / 2),
                                model->beside * 0.028F * orchid->length);
    return fit_blade(hand, vec2_along(at, vec2_heading(orchid->angle), hand_any(hand, -2, 9)), blade);
}

/* Aimed so that it bows away from the first leaf, and crosses it two thirds of the way along. */
static struct line imagine_eye(struct hand *hand, const struct orchid *orchid, const struct line *first)
{
    struct vec2 from =
        vec2_along(orchid->root, vec2_heading(orchid->angle + PI / 2), 0.025F * orchid->length);
    struct vec2 aim = vec2_sub(line_point(first, hand_any(hand, 0.36F, 0.48F)), from);
    float turn = -hand_any(hand, 0.6F, 1) * (1 - 0.6F * orchid->wind);
    return fit_blade(hand, from,
                     (struct blade){.angle = atan2f(aim.y, aim.x) - 0.26F * turn,
                                    .turn = turn,
                                    .length = 1.5F * vec2_length(aim)});
}

static struct line choose_leaf(struct hand *hand, const struct orchid *orchid, const struct blade *model,
                               const struct orchid_cover *cover)
{

    struct line best = {0};
    float least = INFINITY;
    for (int i = 0; i < 10; i++) {
        struct line leaf = imagine_leaf(hand, orchid, model, 0.17F);
        float cost = crowding(cover, &leaf, 0.2F, 12) - 30 * leaf.length / (orchid->length * model->length);
        if (cost < least) {
            least = cost;
            best = leaf;
        }
    }
    return best;
}

static void paint_leaf(struct hand *hand, const struct line *line, float tone, int swelling,
                       struct orchid_cover *cover)
{
    float width = (2.1F + 0.0115F * line->length) * hand_any(hand, 0.85F, 1.15F);
    struct gesture gesture = {.line = line,
                              .brush = hand_dip(width, tone, hand_any(hand, 0.5F, 0.75F),
                                                line->length / (25 * width) * hand_any(hand, 0.95F, 1.9F)),
                              .duration_s = 0.4F + line->length / 130,
                              .flicks = true};
    gesture.brush.side = hand_any(hand, -0.6F, 0.6F);
    for (int i = 0; i < GESTURE_KNOTS; i++)
        gesture.pressures[i] = swellings[line->length < 130 && swelling != FOLDED ? PLAIN : swelling][i];
    hand_paint(hand, &gesture);
    hand_pause(hand, 0.7F);
    orchid_cover_line(cover, line);
}

static void add_leaf(struct hand *hand, const struct orchid *orchid, struct blade model,
                     struct orchid_cover *cover)
{
    model.fold *= hand_chance(hand, 0.45F) && orchid->wind < 0.5F;
    struct line line = choose_leaf(hand, orchid, &model, cover);
    paint_leaf(hand, &line, orchid->tone * hand_any(hand, 0.55F, 1),
               model.fold != 0 ? FOLDED : hand_below(hand, LENGTH(swellings)), cover);
}

/* From its tip in towards the heart. */
static void paint_petal(struct hand *hand, struct vec2 heart, float angle, float length, float turn,
                        float tone)
{
    struct curve out = hand_arc(vec2_along(heart, vec2_heading(angle), 0.06F * length), angle, length, turn);
    struct gesture gesture = {
        .curve = {{out.points[3], out.points[2], out.points[1], out.points[0]}},
        .brush = hand_dip(1.5F + 0.085F * length, tone * hand_any(hand, 0.8F, 1.25F), 0.72F, 2),
        .duration_s = 0.32F,
        .pressures = {0.01F, 0.55F, 0.92F, 0.8F, 0.45F, 0.18F, 0.03F},
    };
    gesture.brush.dense += 0.03F;
    gesture.brush.side = copysignf(1, turn);
    hand_paint(hand, &gesture);
}

/* Two short petals cup the heart, and three long ones fly out. A bud has only the two. */
static void paint_blossom(struct hand *hand, struct vec2 heart, float angle, float size, float openness)
{
    const float tone = 0.24F;
    paint_petal(hand, heart, angle - 0.55F, 0.62F * size, 0.75F, 1.25F * tone);
    paint_petal(hand, heart, angle + 0.5F, 0.52F * size, -0.55F, 1.25F * tone);
    if (openness <= 0)
        return;
    float side = hand_chance(hand, 0.5F) ? 1 : -1;
    paint_petal(hand, heart, angle + side * hand_any(hand, 0.9F, 1.3F) * openness,
                size * hand_any(hand, 0.9F, 1.1F), side * hand_any(hand, 0.2F, 0.9F), tone);
    paint_petal(hand, heart, angle - side * hand_any(hand, 0.8F, 1.1F) * openness,
                size * hand_any(hand, 0.9F, 1.15F), -side * hand_any(hand, -0.4F, 0.7F), tone);
    if (openness > 0.85F)
        paint_petal(hand, heart, angle - side * hand_any(hand, 1.8F, 2.3F), 0.85F * size, -side * 0.6F, tone);
    for (int i = -1; i <= 1; i++) {
        struct vec2 at = vec2_along(heart, vec2_heading(angle + 0.9F * i + hand_stray(hand, 0.15F)),
                                    size * hand_any(hand, 0.12F, 0.24F));
        rock_paint_dot(hand, at, angle + i + hand_stray(hand, 0.5F), size * hand_any(hand, 0.045F, 0.075F),
                       0.97F);
    }
}

static struct line choose_stalk(struct hand *hand, const struct orchid *orchid,
                                const struct orchid_cover *cover, float length)
{
    struct line best = {0};
    float least = INFINITY;
    for (int i = 0; i < 30; i++) {
        float stray = hand_any(hand, -0.9F, 1 - 1.6F * orchid->stalk_lean);
        float lean = orchid->stalk_lean + stray;
        struct blade shape = {.angle = orchid->angle + 0.6F * lean,
                              .turn = 0.7F * lean + hand_stray(hand, 0.4F) + 0.5F * orchid->wind,
                              .length = length * hand_any(hand, 0.75F, 1.15F)};
        struct line stalk = trace_blade(orchid->root, &shape);
        float crowd = crowding(cover, &stalk, 0.55F, 30) + 12 * stray * stray +
                      (is_on_sheet(hand, line_point(&stalk, 1), 38) ? 0 : 1000);
        if (crowd < least) {
            least = crowd;
            best = stalk;
        }
    }
    return best;
}

static void paint_stem(struct hand *hand, const struct line *stem)
{
    hand_paint(hand, &(struct gesture){.line = stem,
                                       .brush = hand_dip(1.5F, 0.3F, 0.75F, 8),
                                       .duration_s = 0.15F + stem->length / 110,
                                       .pressures = {0.6F, 0.55F, 0.45F, 0.5F, 0.4F, 0.4F, 0.5F}});
}

/* A tall stalk bears several blossoms and ends in a bud (蕙). A short one bears one (兰). */
static void paint_stalk(struct hand *hand, const struct line *stalk, struct orchid_cover *cover)
{
    int count = stalk->length < 85 ? 1 : (int)(stalk->length / 42);
    float size = hand_any(hand, 23, 27);
    float side = hand_chance(hand, 0.5F) ? 1 : -1;
    paint_stem(hand, stalk);
    for (int i = 0; i < count; i++) {
        float share = 1 - (i ? 26.0F * i - 6 : 0) / stalk->length;
        float angle = line_angle(stalk, share) + side * (i ? hand_any(hand, 0.6F, 0.9F) : 0.2F);
        struct line stem =
            trace_blade(line_point(stalk, share),
                        &(struct blade){.angle = angle, .turn = 0.4F * side, .length = i ? 15 : 3});
        struct vec2 heart = line_point(&stem, 1);
        paint_stem(hand, &stem);
        paint_blossom(hand, heart, angle + 0.4F * side, size,
                      i == 0 && count > 2 ? 0 : hand_any(hand, 0.75F, 1.15F));
        for (int petal = 0; petal < 12; petal++)
            cover_spot(cover, vec2_along(heart, vec2_heading(2.4F * petal), 0.06F * petal * size));
        hand_pause(hand, 0.5F);
        side = -side;
    }
}

/* The lesser leaves come last, and make way for the blossoms. */
void orchid_paint(struct hand *hand, const struct orchid *orchid, struct orchid_cover *cover)
{
    enum { MAIN_LEAVES = 4 };
    struct line first = imagine_leaf(hand, orchid, &blades[0], 0.08F);
    struct line second = imagine_eye(hand, orchid, &first);
    paint_leaf(hand, &first, orchid->tone, TWISTED, cover);
    paint_leaf(hand, &second, 0.95F * orchid->tone, PLAIN, cover);
    for (int i = 1; i < MAIN_LEAVES; i++)
        add_leaf(hand, orchid, blades[i], cover);
    for (int i = 0; i < orchid->stalks; i++) {
        struct line stalk = choose_stalk(hand, orchid, cover, orchid->length * (i ? 0.22F : 0.54F));
        paint_stalk(hand, &stalk, cover);
    }
    for (int i = MAIN_LEAVES; i < orchid->leaves - 1 && i < (int)LENGTH(blades); i++)
        add_leaf(hand, orchid, blades[i], cover);
}
