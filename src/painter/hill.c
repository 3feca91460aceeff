/*
 * A wash has one tone, so a hill is built of glazes (积墨). All start at the ridge, and each stops higher
 * than the last. The paper is damp by then, which melts their lower edges into one slope of tone.
 */
#include "painter/hill.h"

#include "painter/rock.h"
#include "painter/scenery.h"

enum { SHOULDERS = 3, SPARE_COLUMNS = 8 };

struct relief {
    struct hand *hand;
    const struct hill *hill;
    uint32_t rib_seed;
    float depth; /* the most that shows between ridge and mist */
    float ridge[HILL_COLUMNS], mist[HILL_COLUMNS];
    int summits[SHOULDERS + 1]; /* columns, the highest first */
};

struct skyline skyline_bare(const struct hand *hand)
{
    struct skyline skyline;
    for (int i = 0; i < HILL_COLUMNS; i++)
        skyline.y[i] = 2 * hand->sheet.y;
    return skyline;
}

/* The columns reach a little past the sheet, so that a hill can run off it. */
static float column_width(const struct hand *hand)
{
    return hand->sheet.x / (HILL_COLUMNS - 1 - 2 * SPARE_COLUMNS);
}

static float x_of(const struct relief *relief, int column)
{
    return (column - SPARE_COLUMNS) * column_width(relief->hand);
}

static int column_of(const struct hand *hand, float x)
{
    return clampi((int)lroundf(x / column_width(hand)) + SPARE_COLUMNS, 0, HILL_COLUMNS - 1);
}

static struct vec2 on_ridge(const struct relief *relief, int column)
{
    return (struct vec2){x_of(relief, column), relief->ridge[column]};
}

static float depth_at(const struct relief *relief, int column)
{
    return relief->mist[column] - relief->ridge[column];
}

static bool is_on_hill(const struct relief *relief, struct vec2 at)
{
    return at.y > relief->ridge[column_of(relief->hand, at.x)] + 1;
}

static void raise_summit(struct relief *relief, float x, float height, float scale)
{
    const struct hill *hill = relief->hill;
    float breadth = hill->reach_left + hill->reach_right;
    uint32_t seed = random_next(hand_dice(relief->hand));
    for (int i = 0; i < HILL_COLUMNS; i++) {
        float offset = x_of(relief, i) - x;
        /* Pushing a slope to and fro turns it into ledges and drops. */
        offset += 0.03F * breadth * line_noise(seed, 15 * offset / breadth) +
                  2.2F * line_noise(seed + 1, offset / 5);
        float out = offset / (scale * (offset < 0 ? -hill->reach_left : hill->reach_right));
        float rise = 1.15F / (1 + powf(2.4F * out, hill->bluntness) + 2 * out * out * out) - 0.15F;
        float y = hill->foot.y - height * rise + 1.2F * line_noise(seed + 2, offset / 4);
        relief->ridge[i] = fminf(relief->ridge[i], y);
    }
}

static void shape_ridge(struct relief *relief)
{
    const struct hill *hill = relief->hill;
    struct hand *hand = relief->hand;
    for (int i = 0; i < HILL_COLUMNS; i++)
        relief->ridge[i] = 2 * hand->sheet.y;
    raise_summit(relief, hill->foot.x, hill->height, 0.85F);
    relief->summits[0] = column_of(hand, hill->foot.x);
    bool leftward = hill->reach_left > hill->reach_right;
    for (int i = 1; i <= SHOULDERS; i++) {
        float out = 0.04F + 0.15F * i + hand_any(hand, 0, 0.13F);
        float x = hill->foot.x + out * (i % 2 == leftward ? -hill->reach_left : hill->reach_right);
        raise_summit(relief, x, hill->height * (1 - 0.85F * out) * hand_any(hand, 0.75F, 1.1F),
                     hand_any(hand, 0.55F, 0.7F));
        relief->summits[i] = column_of(hand, x);
    }
}

static void settle_mist(struct relief *relief, const struct skyline *skyline)
{
    enum { REACH = 5 };
    uint32_t seed = random_next(hand_dice(relief->hand));
    for (int i = 0; i < HILL_COLUMNS; i++) {
        float level =
            relief->hill->foot.y + 0.1F * relief->hill->height * line_noise(seed, x_of(relief, i) / 45);
        float sum = 0;
        for (int near = i - REACH; near <= i + REACH; near++)
            sum += fminf(level, skyline->y[clampi(near, 0, HILL_COLUMNS - 1)] + 10);
        relief->mist[i] = sum / (2 * REACH + 1);
        relief->depth = fmaxf(relief->depth, depth_at(relief, i));
    }
}

/* The highest that a brush of that radius can go without crossing the ridge. */
static float under_ridge(const struct relief *relief, int column, float radius)
{
    int reach = (int)(radius / column_width(relief->hand));
    float y = 0;
    for (int i = -reach; i <= reach; i++) {
        float aside = i * column_width(relief->hand);
        y = fmaxf(y, relief->ridge[clampi(column + i, 0, HILL_COLUMNS - 1)] +
                         sqrtf(fmaxf(radius * radius - aside * aside, 0)));
    }
    return y;
}

struct glaze {
    struct brush_spec brush;
    float top[HILL_COLUMNS], bottom[HILL_COLUMNS]; /* for the middle of the brush */
};

/* To and fro between two columns, lower and shorter each time, in one stroke. */
static void sweep(const struct relief *relief, const struct glaze *glaze, int first, int last)
{
    struct line path = {0};
    float spacing = 0.74F * glaze->brush.width_mm;
    for (int pass = 0; first < last; pass++) {
        for (int step = 0; step <= last - first; step += pass ? 2 : 1) {
            int i = pass % 2 ? last - step : first + step;
            float y = fmaxf(glaze->top[i], glaze->bottom[i] - (pass - 1) * spacing);
            line_add(&path, (struct vec2){x_of(relief, i), pass ? y : glaze->top[i]});
        }
        while (first < last && glaze->bottom[first] - glaze->top[first] < (pass + 0.3F) * spacing)
            first++;
        while (first < last && glaze->bottom[last] - glaze->top[last] < (pass + 0.3F) * spacing)
            last--;
    }
    hand_paint(
        relief->hand,
        &(struct gesture){.line = &path, .brush = glaze->brush, .duration_s = 0.15F + path.length / 700});
}

/*
 * `level` is 0 for a glaze that reaches the mist, and near 1 for one that keeps to the summit. One with an
 * `inset` stays that far below the heights, and spills over the low slopes.
 */
static void paint_glaze(const struct relief *relief, struct brush_spec brush, float level, float inset)
{
    struct glaze glaze = {.brush = brush};
    glaze.brush.tool = TOOL_WASH;
    float radius = brush.width_mm / 2;
    uint32_t seed = random_next(hand_dice(relief->hand));
    for (int i = 0; i < HILL_COLUMNS; i++) {
        /* Ribs of rock catch the light, and the gullies between them hold the shadow. */
        float rib = 1 + 0.42F * fminf(relief->hill->nearness + 0.2F, 0.8F) *
                            line_noise(relief->rib_seed, x_of(relief, i) / 9 + level);
        float lift = level * (0.56F * depth_at(relief, i) * rib + 0.28F * relief->depth);
        glaze.top[i] = under_ridge(relief, i, radius) +
                       inset * (5 * smoothstepf(0, 0.5F * relief->depth, depth_at(relief, i)) - 4);
        glaze.bottom[i] = relief->mist[i] - lift - radius +
                          relief->depth * (0.03F + 0.05F * level) * line_noise(seed, x_of(relief, i) / 11);
    }
    for (int first = 0, last = 0; first < HILL_COLUMNS; first = last + 1) {
        float deepest = 0;
        for (last = first; last < HILL_COLUMNS && glaze.bottom[last] > glaze.top[last]; last++)
            deepest = fmaxf(deepest, depth_at(relief, last));
        /* A low knoll on its own would only be a blot. */
        if (last - first > 2 && deepest > 0.45F * relief->depth)
            sweep(relief, &glaze, first, last - 1);
    }
}

static void paint_washes(const struct relief *relief)
{
    float nearness = relief->hill->nearness;
    int glazes = nearness > 0.15F ? 7 : 5;
    /* A larger sheet needs more water for the same softness. */
    float wetness = clampf(0.5F + 0.38F * relief->hand->to_sheet.yy, 0.5F, 1.3F);
    float broadest = clampf(0.35F * relief->depth, 7, 28);
    paint_glaze(relief, hand_dip(broadest, 0, wetness, 1), -0.1F, 5);
    for (int i = 0; i < glazes; i++) {
        float level = (i + 0.7F) / glazes;
        float tone = mixf(0.042F, 0.15F, nearness) * smoothstepf(-0.03F, 0.85F, level);
        paint_glaze(relief, hand_dip(mixf(0.75F * broadest, 4, level), tone, 0.09F, 1), 0.92F * level, 0);
    }
}

/* From a summit down one side, until the next rise or the mist. */
static struct line flank(const struct relief *relief, int column, int way)
{
    struct line line = {0};
    for (float lowest = 0; column >= 0 && column < HILL_COLUMNS; column += way) {
        if (depth_at(relief, column) < 0.36F * relief->depth || relief->ridge[column] < lowest - 3.5F)
            break;
        lowest = fmaxf(lowest, relief->ridge[column]);
        line_add(&line, on_ridge(relief, column));
    }
    return line;
}

/* Dry strokes fall from a ridge, leaning as it does and paling towards the mist (披麻皴). */
static void paint_fibres(const struct relief *relief, const struct line *edge, float tone)
{
    struct hand *hand = relief->hand;
    int count = (int)(edge->length / 11);
    for (int i = 0; i < count; i++) {
        float share = (i + hand_any(hand, 0, 1)) / count;
        struct vec2 at = line_point(edge, 0.05F + 0.8F * share);
        struct vec2 way = vec2_heading(line_angle(edge, share));
        at = vec2_add(at, (struct vec2){-way.x * hand_any(hand, 1, 2 + 0.2F * share * edge->length),
                                        hand_any(hand, 2, 9)});
        float depth = relief->mist[column_of(hand, at.x)] - at.y;
        float length = clampf(depth * hand_any(hand, 0.2F, 0.4F), 9, 32);
        float angle = atan2f(way.y + 0.7F, way.x);
        for (int tries = 0;
             tries < 3 && !is_on_hill(relief, vec2_along(at, vec2_heading(angle), 1.3F * length)); tries++)
            angle = mixf(angle, PI / 2, 0.5F);
        if (depth > 0.4F * relief->depth && is_on_hill(relief, at))
            rock_paint_rub(hand, at, angle, length, length * hand_any(hand, 0.14F, 0.34F),
                           tone * depth / relief->depth * hand_any(hand, 0.35F, 0.75F));
    }
}

/* A spur comes down towards the viewer. */
static void paint_spur(const struct relief *relief, int column, float side, float tone)
{
    struct hand *hand = relief->hand;
    float depth = depth_at(relief, column);
    struct vec2 from = vec2_add(on_ridge(relief, column), (struct vec2){0, 0.08F * depth});
    struct line spur = line_crooked(hand_dice(hand), from, PI / 2 + 0.1F * side,
                                    hand_any(hand, 0.45F, 0.6F) * depth, 0.6F * side, 0.42F);
    rock_paint_edge(hand, &spur, 2.4F, 0.5F * tone);
    paint_fibres(relief, &spur, tone);
}

static void paint_bones(const struct relief *relief)
{
    struct hand *hand = relief->hand;
    float tone = mixf(0.3F, 0.8F, relief->hill->nearness);
    for (int i = 0; i <= SHOULDERS; i++) {
        int column = relief->summits[i];
        if (depth_at(relief, column) < 0.5F * relief->depth)
            continue;
        for (int way = -1; way <= 1; way += 2) {
            struct line edge = flank(relief, column, way);
            if (edge.length < 12)
                continue;
            rock_paint_edge(hand, &edge, 2, tone * sqrtf(depth_at(relief, column) / relief->depth));
            paint_fibres(relief, &edge, tone);
        }
        if (depth_at(relief, column) > 40)
            paint_spur(relief, column, i % 2 ? 1 : -1, tone);
    }
}

/* Level dots, pressed into the wet wash, where they swell into woods (米点). */
static void paint_woods(const struct relief *relief, int summit)
{
    struct hand *hand = relief->hand;
    float tone = mixf(0.45F, 0.9F, relief->hill->nearness);
    float way = hand_chance(hand, 0.5F) ? 1 : -1;
    for (int i = 0; i < 9; i++) {
        int column = column_of(hand, x_of(relief, summit) + way * (1.9F * i - 4) + hand_stray(hand, 1));
        struct vec2 at = on_ridge(relief, column);
        if (depth_at(relief, column) < 0.5F * relief->depth)
            continue;
        if (hand_chance(hand, 0.35F) && relief->hill->nearness > 0.65F && relief->hill->nearness < 1) {
            scenery_paint_far_tree(hand, at, hand_any(hand, 3, 7.5F), tone);
            continue;
        }
        float sunk = i % 2 ? hand_any(hand, 3, 11) : 1;
        rock_paint_dot(hand, vec2_add(at, (struct vec2){0, sunk}), hand_stray(hand, 0.2F),
                       hand_any(hand, 1.1F, 2) + 0.1F * sunk, tone * (1 - 0.02F * sunk));
    }
}

/* From left to right over the summit. */
static struct line crest(const struct relief *relief)
{
    struct line line = {0};
    int column = relief->summits[0];
    while (column > 0 && depth_at(relief, column - 1) > 0.46F * relief->depth)
        column--;
    for (; column <= relief->summits[0] ||
           (column < HILL_COLUMNS && depth_at(relief, column) > 0.46F * relief->depth);
         column++)
        line_add(&line, on_ridge(relief, column));
    return line;
}

struct line hill_paint(struct hand *hand, const struct hill *hill, struct skyline *skyline)
{
    struct relief relief = {.hand = hand, .hill = hill, .rib_seed = random_next(hand_dice(hand))};
    shape_ridge(&relief);
    settle_mist(&relief, skyline);
    bool is_near = hill->nearness > 0.4F;
    if (is_near)
        paint_bones(&relief);
    paint_washes(&relief);
    for (int i = 0; is_near && i < SHOULDERS; i++)
        paint_woods(&relief, relief.summits[i]);
    for (int i = 0; i < HILL_COLUMNS; i++) {
        if (relief.ridge[i] < hill->foot.y)
            skyline->y[i] = fminf(skyline->y[i], relief.ridge[i]);
    }
    return crest(&relief);
}
