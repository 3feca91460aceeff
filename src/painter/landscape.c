/*
 * Composes a landscape in three distances: a shore with trees, a mountain of overlapping crags, and far hills
 * that are only a wash. Water and mist are the paper between them.
 */
#include "painter/hill.h"

#include "painter/scenery.h"
#include "painter/subjects.h"

struct view {
    struct hand *hand;
    struct skyline skyline;
    float bluntness;
    bool is_tall;
};

/* Somewhere near a share of the sheet, and the same however often it is asked. `tall_y` is for a tall sheet.
 */
static struct vec2 near(const struct view *view, float x, float wide_y, float tall_y)
{
    struct random random =
        random_seeded(view->hand->dice.seed, (uint32_t)(100 * lroundf(100 * x) + lroundf(100 * wide_y)));
    x += random_between(&random, -0.035F, 0.035F);
    return hand_place(view->hand, x,
                      (view->is_tall ? tall_y : wide_y) + random_between(&random, -0.015F, 0.015F));
}

/* As high as asked, if that leaves some sky. */
static float headroom(struct vec2 foot, float height)
{
    return fminf(height, 0.87F * foot.y);
}

static struct line paint_hill(struct view *view, struct vec2 foot, float height, float reach, float nearness)
{
    struct hand *hand = view->hand;
    float skew = hand_any(hand, -0.2F, 0.3F);
    struct hill hill = {foot,
                        headroom(foot, height * hand_any(hand, 0.9F, 1.05F)),
                        reach * (1 - skew),
                        reach * (1 + skew),
                        view->bluntness * hand_any(hand, 0.85F, 1.15F),
                        nearness};
    return hill_paint(hand, &hill, &view->skyline);
}

/* Lesser crags stand before the host, like ministers before a king. */
static void paint_mountain(struct view *view, struct vec2 foot, float height, float reach)
{
    struct hand *hand = view->hand;
    float side = hand_chance(hand, 0.6F) ? 1 : -1;
    height = headroom(foot, height);
    paint_hill(view, (struct vec2){foot.x + side * reach * hand_any(hand, 0.2F, 0.4F), foot.y}, 0.4F * height,
               0.7F * reach, 0.85F);
    paint_hill(view,
               (struct vec2){foot.x - side * reach * hand_any(hand, 0.2F, 0.35F), foot.y - 0.1F * height},
               0.56F * height, 0.7F * reach, 0.68F);
    paint_hill(view, (struct vec2){foot.x, foot.y - 0.22F * height}, 0.78F * height, 0.9F * reach, 0.55F);
}

/* Ever paler and lower, from one foot to the other. */
static void paint_distance(struct view *view, struct vec2 from, struct vec2 to, float height, int count)
{
    view->bluntness = 0.5F + 0.5F * view->bluntness;
    for (int i = 0; i < count; i++) {
        float far = (float)i / (count - 1);
        struct vec2 foot = vec2_mix(from, to, far + hand_stray(view->hand, 0.04F));
        paint_hill(view, foot, height * mixf(1, 0.55F, far), 65 + 0.45F * height, mixf(0.28F, 0, far));
    }
}

/* A tall host, and lesser trees that lean away from it. */
static void paint_trees(struct hand *hand, const struct line *ground, float x, float height)
{
    static const float places[] = {0, -0.24F, 0.33F};
    bool has_pines = hand_chance(hand, 0.65F);
    for (size_t i = 0; i < LENGTH(places); i++) {
        struct vec2 root = line_top(ground, x + height * places[i], x + height * places[i]);
        float lean = 0.8F * places[i] + hand_any(hand, 0, 0.22F);
        float size = height * (1 - 0.22F * i);
        root.y += 2;
        if (has_pines && i < 2)
            scenery_paint_pine(hand, root, size, lean, 0.95F - 0.22F * i);
        else
            scenery_paint_leafy_tree(hand, root, size, lean, 0.9F - 0.17F * i);
    }
}

/* A rocky point runs out into the water. */
static void paint_shore(struct hand *hand, struct vec2 foot, float length, float tree_height)
{
    struct skyline bank = skyline_bare(hand);
    scenery_paint_shoal(hand, vec2_add(foot, (struct vec2){-0.3F * length, 2}), 1.1F * length, 4, 0.42F);
    struct line crest = hill_paint(
        hand,
        &(struct hill){vec2_add(foot, (struct vec2){0, 8}), 12 + 0.12F * length, 0.7F * length, length, 2, 1},
        &bank);
    paint_trees(hand, &crest, foot.x, tree_height);
    if (hand_chance(hand, 0.5F))
        scenery_paint_pavilion(hand, line_point(&crest, foot.x < hand->sheet.x / 2 ? 0.92F : 0.08F), 11);
}

/* A mountain on one bank of a river, and trees on the other. */
static void compose_gorge(struct view *view)
{
    struct hand *hand = view->hand;
    paint_shore(hand, near(view, view->is_tall ? 0.7F : 0.82F, 0.91F, 0.92F), 125, 60);
    paint_mountain(view, near(view, view->is_tall ? 0.33F : 0.21F, 0.82F, 0.66F), view->is_tall ? 245 : 205,
                   145);
    paint_distance(view, near(view, view->is_tall ? 0.72F : 0.45F, 0.6F, 0.45F),
                   near(view, 0.8F, 0.52F, 0.33F), 95, view->is_tall ? 2 : 3);
    scenery_paint_boat(hand, near(view, view->is_tall ? 0.3F : 0.58F, 0.77F, 0.79F), 22);
}

/* Ni Zan's plan: trees on the near shore, a wide water, and hills beyond. */
static void compose_lake(struct view *view)
{
    struct hand *hand = view->hand;
    paint_shore(hand, near(view, view->is_tall ? 0.3F : 0.19F, 0.92F, 0.92F), 190, view->is_tall ? 115 : 92);
    struct vec2 foot = near(view, 0.68F, 0.57F, 0.44F);
    paint_mountain(view, foot, view->is_tall ? 165 : 128, 135);
    paint_distance(view, near(view, 0.46F, 0.46F, 0.33F), near(view, 0.26F, 0.41F, 0.29F), 62, 2);
    scenery_paint_shoal(hand, vec2_add(foot, (struct vec2){-90, 4}), 150, 2.6F, 0.2F);
    scenery_paint_boat(hand, near(view, 0.68F, 0.8F, 0.6F), 22);
}

/* Pines on a crag look out on peaks in a sea of cloud. */
static void compose_peaks(struct view *view)
{
    struct hand *hand = view->hand;
    struct line crest =
        paint_hill(view, near(view, view->is_tall ? 0.22F : 0.13F, 1.04F, 1.01F), 100, 150, 1);
    scenery_paint_pine(hand, vec2_add(line_top(&crest, 0, hand->sheet.x), (struct vec2){0, 3}), 62, 0.35F,
                       0.95F);
    paint_mountain(view, near(view, view->is_tall ? 0.6F : 0.52F, 0.84F, 0.67F), view->is_tall ? 255 : 200,
                   135);
    paint_distance(view, near(view, view->is_tall ? 0.26F : 0.76F, 0.68F, 0.48F),
                   near(view, view->is_tall ? 0.18F : 0.27F, 0.5F, 0.35F), 105, 2);
    scenery_paint_birds(hand, near(view, view->is_tall ? 0.1F : 0.76F, 0.2F, 0.12F), 5);
}

/* Range behind range, stepping from side to side as they recede. */
static void compose_ranges(struct view *view)
{
    enum { RANGES = 6 };
    struct hand *hand = view->hand;
    view->bluntness = hand_any(hand, 1.4F, 1.9F);
    for (int i = 0; i < RANGES; i++) {
        float far = (float)i / (RANGES - 1);
        float x = i % 2 ? mixf(0.62F, 0.8F, far) : mixf(0.14F, 0.42F, far);
        struct vec2 foot = near(view, x, mixf(1, 0.46F, sqrtf(far)), mixf(0.96F, 0.34F, far));
        float height = (view->is_tall ? 125 : 100) * (i % 2 ? 0.7F : 1) * (1 - 0.25F * far);
        struct line crest = paint_hill(view, foot, height, 185 - 50 * far, (1 - far) * (1 - 0.4F * far));
        if (i == 0)
            scenery_paint_pine(hand, vec2_add(line_top(&crest, 0, hand->sheet.x), (struct vec2){0, 3}), 34,
                               0.2F, 0.95F);
    }
    scenery_paint_birds(hand, near(view, 0.62F, 0.17F, 0.13F), 4);
}

/* Steep hills stand in a still river, as at Guilin. */
static void compose_river(struct view *view)
{
    struct hand *hand = view->hand;
    struct vec2 foot = near(view, 0.24F, 0.72F, 0.66F);
    float height = view->is_tall ? 210 : 160;
    view->bluntness = hand_any(hand, 2.8F, 3.4F);
    paint_shore(hand, vec2_add(foot, (struct vec2){-35, 26}), 100, 34);
    paint_hill(view, vec2_add(foot, (struct vec2){45, 0}), 0.55F * height, 85, 0.8F);
    paint_hill(view, vec2_add(foot, (struct vec2){0, -8}), height, 115, 0.62F);
    paint_distance(view, near(view, view->is_tall ? 0.6F : 0.46F, 0.64F, 0.58F),
                   near(view, 0.85F, 0.6F, 0.52F), 0.7F * height, view->is_tall ? 2 : 3);
    struct vec2 boat = near(view, 0.6F, 0.86F, 0.86F);
    scenery_paint_boat(hand, boat, 26);
    scenery_paint_boat(hand, vec2_add(boat, (struct vec2){hand_any(hand, 40, 60), -26}), 17);
}

void landscape_compose(struct hand *hand, uint32_t layout)
{
    static void (*const layouts[])(struct view *) = {compose_river, compose_gorge, compose_lake,
                                                     compose_peaks, compose_ranges};
    struct view view = {hand, skyline_bare(hand), hand_any(hand, 1.7F, 2.5F), hand_has_tall_sheet(hand)};
    layouts[layout % LENGTH(layouts)](&view);
}
