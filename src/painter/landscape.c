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
};

/* It is wider towards the open side. */
static void paint_hill(struct view *view, struct vec2 foot, float height, float reach, float nearness)
{
    struct hand *hand = view->hand;
    float skew = hand_any(hand, -0.1F, 0.3F);
    struct hill hill = {foot, height * hand_any(hand, 0.92F, 1.05F), reach * (1 - skew), reach * (1 + skew),
                        view->bluntness * hand_any(hand, 0.9F, 1.15F), nearness};
    hill_paint(hand, &hill, &view->skyline);
}

/* Lesser crags stand before the host, like ministers before a king. */
static void paint_mountain(struct view *view, struct vec2 foot, float height, float reach)
{
    struct hand *hand = view->hand;
    float side = hand_chance(hand, 0.6F) ? 1 : -1;
    paint_hill(view, (struct vec2){foot.x + side * reach * hand_any(hand, 0.35F, 0.55F), foot.y}, 0.42F * height, 0.7F * reach, 0.8F);
    paint_hill(view, (struct vec2){foot.x - side * reach * hand_any(hand, 0.3F, 0.45F), foot.y - 0.1F * height}, 0.56F * height, 0.65F * reach, 0.68F);
    paint_hill(view, (struct vec2){foot.x, foot.y - 0.25F * height}, 0.75F * height, 0.8F * reach, 0.58F);
}

/* Ever paler and lower, from one foot to the other. */
static void paint_distance(struct view *view, struct vec2 from, struct vec2 to, float height, float reach, int count)
{
    for (int i = 0; i < count; i++) {
        float far = count > 1 ? (float)i / (count - 1) : 1;
        struct vec2 foot = vec2_mix(from, to, far + hand_stray(view->hand, 0.05F));
        paint_hill(view, foot, height * mixf(1, 0.45F, far), reach, mixf(0.33F, 0, far));
    }
}

static void paint_trees(struct hand *hand, const struct skyline *bank, float x, float height)
{
    static const float places[] = {0, -0.2F, 0.36F};
    bool has_pines = hand_chance(hand, 0.7F);
    for (size_t i = 0; i < LENGTH(places); i++) {
        float at = x + height * (places[i] + hand_stray(hand, 0.03F));
        struct vec2 root = {at, skyline_at(hand, bank, at) + 4};
        float lean = places[i] + hand_any(hand, 0, 0.2F);
        float size = height * (1 - 0.22F * i);
        if (has_pines && i < 2)
            scenery_paint_pine(hand, root, size, lean, 0.95F - 0.25F * i);
        else
            scenery_paint_leafy_tree(hand, root, size, lean, 0.85F - 0.17F * i);
    }
}

/* A rocky point runs out into the water. */
static void paint_shore(struct view *view, struct vec2 foot, float reach, float tree_height)
{
    struct hand *hand = view->hand;
    struct skyline bank = skyline_bare(hand);
    hill_paint(hand, &(struct hill){vec2_add(foot, (struct vec2){0, 8}), 0.26F * reach, reach, 1.3F * reach, 2.2F, 1}, &bank);
    scenery_paint_shoal(hand, vec2_add(foot, (struct vec2){-0.3F * reach, 0}), 1.7F * reach, 3.4F, 0.55F);
    paint_trees(hand, &bank, foot.x + 0.05F * reach, tree_height);
    if (hand_chance(hand, 0.5F)) {
        float x = foot.x + 0.62F * reach;
        scenery_paint_pavilion(hand, (struct vec2){x, skyline_at(hand, &bank, x) + 1}, 12);
    }
}

static struct vec2 near(struct hand *hand, float x, float y)
{
    return hand_place(hand, x + hand_any(hand, -0.035F, 0.035F), y + hand_any(hand, -0.02F, 0.02F));
}

/* A mountain on one bank, and trees on the other. */
static void compose_gorge(struct view *view)
{
    struct hand *hand = view->hand;
    paint_shore(view, near(hand, 0.8F, 0.9F), 70, 55);
    paint_mountain(view, near(hand, 0.22F, 0.8F), 0.7F * hand->sheet.y, 125);
    paint_distance(view, near(hand, 0.44F, 0.6F), near(hand, 0.76F, 0.52F), 0.33F * hand->sheet.y, 85, 3);
    scenery_paint_boat(hand, near(hand, 0.53F, 0.8F), 24);
}

/* Ni Zan's plan: trees on the near shore, a wide water, and hills beyond. */
static void compose_lake(struct view *view)
{
    struct hand *hand = view->hand;
    paint_shore(view, near(hand, 0.14F, 0.9F), 105, 88);
    paint_mountain(view, near(hand, 0.66F, 0.57F), 0.42F * hand->sheet.y, 115);
    paint_distance(view, near(hand, 0.47F, 0.47F), near(hand, 0.3F, 0.42F), 0.2F * hand->sheet.y, 85, 2);
    scenery_paint_shoal(hand, near(hand, 0.62F, 0.61F), 150, 2.6F, 0.25F);
    scenery_paint_boat(hand, near(hand, 0.62F, 0.8F), 24);
}

/* Peaks stand in a sea of cloud. */
static void compose_peaks(struct view *view)
{
    struct hand *hand = view->hand;
    paint_hill(view, near(hand, 0.12F, 1.04F), 0.4F * hand->sheet.y, 110, 1);
    paint_trees(hand, &view->skyline, 0.14F * hand->sheet.x, 50);
    paint_mountain(view, near(hand, 0.46F, 0.84F), 0.7F * hand->sheet.y, 105);
    paint_distance(view, near(hand, 0.68F, 0.68F), near(hand, 0.86F, 0.6F), 0.3F * hand->sheet.y, 70, 2);
    paint_distance(view, near(hand, 0.22F, 0.5F), near(hand, 0.22F, 0.5F), 0.5F * hand->sheet.y, 80, 1);
    scenery_paint_birds(hand, near(hand, 0.72F, 0.22F), 5);
}

void landscape_compose(struct hand *hand, uint32_t layout)
{
    static void (*const layouts[])(struct view *) = {compose_peaks, compose_gorge, compose_lake};
    struct view view = {hand, skyline_bare(hand), hand_any(hand, 1.6F, 3)};
    layouts[layout % LENGTH(layouts)](&view);
}
