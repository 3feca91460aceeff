#include "painter/foliage.h"

/* One leaf of a group: its angle from the group's axis, its length, and where it starts along and beside the
 * axis. */
struct leaf_place {
    float angle, length, along, beside;
};

struct leaf_group {
    int count;
    struct leaf_place places[5];
};

static const struct leaf_group groups[] = {
    {2, {{0.42F, 0.9F, 0.02F, 0.02F}, {-0.36F, 1.05F, 0.1F, -0.04F}}},
    {3, {{0.03F, 1.12F, 0.12F, 0}, {0.78F, 0.84F, 0.02F, 0.05F}, {-0.66F, 0.94F, 0, -0.06F}}},
    {3, {{-0.12F, 1.1F, 0.08F, 0}, {0.44F, 0.92F, 0.03F, 0.05F}, {-1.0F, 0.74F, -0.02F, -0.07F}}},
    {4,
     {{0.95F, 0.8F, 0, 0.05F},
      {-0.85F, 0.9F, 0, -0.05F},
      {0.27F, 0.98F, 0.17F, 0.06F},
      {-0.17F, 1.14F, 0.14F, -0.05F}}},
    {5,
     {{0.08F, 1.12F, 0.2F, 0.02F},
      {0.6F, 0.95F, 0.1F, 0.07F},
      {-0.48F, 1, 0.13F, -0.06F},
      {1.3F, 0.62F, -0.04F, 0.06F},
      {-1.12F, 0.76F, -0.02F, -0.06F}}},
};

static struct vec2 leaf_point(const struct leaf *leaf, float along)
{
    return vec2_along(leaf->root, vec2_heading(leaf->angle + 0.5F * along * leaf->turn),
                      along * leaf->length);
}

/* About how much of `leaf` lies under `other`. */
static float overlap(const struct leaf *leaf, const struct leaf *other)
{
    enum { SAMPLES = 6 };
    struct vec2 axis = vec2_heading(other->angle + 0.3F * other->turn);
    int covered = 0;
    for (int i = 1; i <= SAMPLES; i++) {
        struct vec2 offset = vec2_sub(leaf_point(leaf, 0.08F + 0.12F * i), other->root);
        float along = vec2_dot(offset, axis) / other->length;
        float beside = fabsf(offset.x * axis.y - offset.y * axis.x) / other->length;
        covered += along > 0.05F && along < 0.9F && beside < 0.11F;
    }
    return (float)covered / SAMPLES;
}

static bool add_leaf(struct foliage *foliage, struct leaf leaf)
{
    struct vec2 tip = leaf_point(&leaf, 1.1F);
    if (foliage->count == FOLIAGE_LIMIT || tip.x > foliage->sheet.x * 0.97F || leaf.root.y < 0 ||
        tip.y > foliage->sheet.y * 0.98F)
        return false;
    float hidden = 0;
    for (int i = 0; i < foliage->count; i++)
        hidden += overlap(&leaf, &foliage->leaves[i]);
    if (hidden > 0.34F)
        return false;
    foliage->leaves[foliage->count++] = leaf;
    return true;
}

static int add_group(struct foliage *foliage, struct hand *hand, const struct leaf_group *group,
                     struct leaf model)
{
    float side = hand_below(hand, 2) ? 1 : -1;
    int added = 0;
    for (int i = 0; i < group->count; i++) {
        const struct leaf_place *place = &group->places[i];
        struct leaf leaf = model;
        leaf.root = vec2_along(leaf.root, vec2_heading(model.angle), place->along * model.length);
        leaf.root =
            vec2_along(leaf.root, vec2_heading(model.angle + PI / 2), side * place->beside * model.length);
        leaf.angle += side * place->angle * foliage->spread + hand_stray(hand, 0.07F);
        leaf.length *= place->length * (1 + hand_stray(hand, 0.07F));
        leaf.turn = 0.26F * sinf(foliage->hang - leaf.angle) + hand_stray(hand, 0.1F);
        added += add_leaf(foliage, leaf);
    }
    return added;
}

int foliage_add_spray(struct foliage *foliage, struct hand *hand, struct vec2 at, float twig_angle, int count)
{
    int added = 0;
    for (int i = 0; i < count; i++) {
        struct leaf model = {
            .root = at,
            .angle = foliage->hang + 0.38F * sinf(twig_angle - foliage->hang) + hand_stray(hand, 0.16F),
            .length = foliage->leaf_length * hand_any(hand, 0.8F, 1.12F),
            .tone = foliage->tone * (i == 0 ? hand_any(hand, 0.9F, 1.03F) : hand_any(hand, 0.62F, 0.95F)),
        };
        added += add_group(foliage, hand, &groups[hand_below(hand, LENGTH(groups))], model);
        at = vec2_along(at, vec2_heading(model.angle + hand_any(hand, -0.9F, 0.9F)), 0.55F * model.length);
    }
    return added;
}

void foliage_add_shoot(struct foliage *foliage, struct hand *hand, struct vec2 at, float twig_angle)
{
    struct leaf model = {.root = at,
                         .angle = twig_angle + 0.3F * sinf(foliage->hang - twig_angle),
                         .length = foliage->leaf_length * hand_any(hand, 0.55F, 0.75F),
                         .tone = foliage->tone};
    add_group(foliage, hand, &groups[hand_below(hand, 3)], model);
}

void foliage_paint(const struct foliage *foliage, struct hand *hand)
{
    for (int i = 0; i < foliage->count; i++) {
        const struct leaf *leaf = &foliage->leaves[i];
        /* Some are seen edge on. */
        float slimness = hand_below(hand, 6) ? hand_any(hand, 0.85F, 1.1F) : 0.55F;
        struct gesture gesture = {
            .curve = hand_arc(leaf->root, leaf->angle, leaf->length, leaf->turn),
            .brush = brush_spec_for_tone(0.102F * slimness * leaf->length, leaf->tone),
            .duration_s = 0.13F + leaf->length / 420,
            .pressures = {0.1F, 0.72F, 0.96F, 0.88F, 0.62F, 0.28F, 0.01F},
            .flicks = true,
        };
        gesture.brush.water = hand_any(hand, 0.62F, 0.86F);
        gesture.brush.load = hand_any(hand, 0.9F, 2.5F);
        hand_paint(hand, &gesture);
    }
}
