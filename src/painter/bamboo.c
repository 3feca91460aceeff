/* The order of the manuals: stem from the ground up, then nodes, then branches. Leaves come last. */
#include "painter/bamboo.h"

enum { NODE_LIMIT = 20 };

struct node {
    struct vec2 at;
    float angle; /* of the joint above it */
    float width;
    float height; /* 0 to 1 */
};

struct growth {
    const struct culm *culm;
    struct foliage *foliage;
    struct hand *hand;
};

/* Joints are short at the root and the top, and long between. Each is straight: bamboo bends at its nodes. */
static int place_nodes(const struct growth *growth, struct node *nodes)
{
    const struct culm *culm = growth->culm;
    float longest = 30 + 2.7F * culm->width;
    struct vec2 at = culm->root;
    float height = 0;
    int count = 0;
    for (;; count++) {
        float angle = culm->angle + culm->turn * height + hand_stray(growth->hand, 0.012F);
        nodes[count] = (struct node){at, angle, culm->width * (1 - culm->taper * fminf(height, 1)), height};
        if (height >= 1 || count == NODE_LIMIT - 1)
            return count + 1;
        float length = longest * (0.6F + 0.45F * sinf(PI * height)) * hand_any(growth->hand, 0.9F, 1.1F);
        length = fmaxf(length, culm->length / (NODE_LIMIT - 1));
        at = vec2_along(at, vec2_heading(angle), length);
        height += length / culm->length;
    }
}

/* The brush lies on its side, so a joint has square ends; it is pressed at both, like a bone. */
static void paint_joint(const struct growth *growth, const struct node *from, const struct node *to)
{
    float length = vec2_distance(from->at, to->at);
    float gap = 0.3F * from->width + 0.5F;
    struct vec2 start = vec2_along(from->at, vec2_heading(from->angle), gap);
    float narrowing = to->width / from->width;
    struct gesture gesture = {
        .curve = hand_arc(start, from->angle, length - 1.75F * gap, 0),
        .brush = brush_spec_for_tone(0.55F * from->width, growth->culm->tone),
        .duration_s = 0.1F + length / 230,
        .pressures = {0.56F, 0.52F, 0.5F, 0.49F, 0.49F, 0.5F * narrowing, 0.62F * narrowing},
        .tilt_deg = vec2_scale(vec2_heading(from->angle + PI / 2), 60),
    };
    gesture.brush.water = hand_any(growth->hand, 0.45F, 0.7F);
    gesture.brush.load = length / (25 * gesture.brush.width_mm) * hand_any(growth->hand, 1.1F, 2.4F);
    gesture.brush.side = from->width > 5 ? 0.8F : 0;
    gesture.brush.light *= from->width > 5 && gesture.brush.dense > 0 ? 0.7F : 1;
    hand_paint(growth->hand, &gesture);
}

static void paint_node(const struct growth *growth, const struct node *node)
{
    struct vec2 up = vec2_heading(node->angle);
    struct vec2 across = vec2_heading(node->angle + PI / 2);
    float half = 0.56F * node->width;
    struct vec2 start = vec2_along(vec2_along(node->at, across, -half), up, 0.25F * half);
    struct gesture gesture = {
        .curve =
            hand_arc(start, node->angle + PI / 2 + 0.5F, 2.2F * half, hand_any(growth->hand, -1.1F, -0.7F)),
        .brush = brush_spec_for_tone(0.9F + 0.11F * node->width, fminf(growth->culm->tone * 1.5F + 0.05F, 1)),
        .duration_s = 0.2F,
        .pressures = {0.75F, 0.7F, 0.4F, 0.28F, 0.35F, 0.62F, 0.7F},
        .flicks = true,
    };
    gesture.brush.water = 0.62F;
    hand_paint(growth->hand, &gesture);
}

static struct vec2 paint_twig(const struct growth *growth, struct vec2 from, float angle, float length,
                              float width)
{
    struct gesture gesture = {
        .curve = hand_arc(from, angle, length, 0.16F * sinf(growth->foliage->hang - angle)),
        .brush = brush_spec_for_tone(width, 0.5F * (growth->foliage->tone + growth->culm->tone)),
        .duration_s = 0.08F + length / 300,
        .pressures = {0.7F, 0.5F, 0.44F, 0.42F, 0.42F, 0.45F, 0.62F},
    };
    gesture.brush.water = 0.62F;
    gesture.brush.load = 3;
    hand_paint(growth->hand, &gesture);
    return vec2_along(gesture.curve.points[3], vec2_heading(angle), 0.9F * width);
}

static void add_leaves(const struct growth *growth, struct vec2 at, float angle)
{
    foliage_add_spray(growth->foliage, growth->hand, at, angle,
                      1 + hand_below(growth->hand, growth->culm->lushness));
}

/* A branch zigzags through three joints, with a side twig at each. */
static void paint_branch(const struct growth *growth, struct vec2 at, float angle, float length)
{
    struct hand *hand = growth->hand;
    float width = 0.9F + length / 75;
    float side = hand_below(hand, 2) ? 1 : -1;
    for (int joint = 0; joint < 3; joint++) {
        at = paint_twig(growth, at, angle, length * (0.4F - 0.07F * joint) * hand_any(hand, 0.85F, 1.15F),
                        width);
        width *= 0.8F;
        side = -side;
        if (joint < 2) {
            float twig_angle = angle + side * hand_any(hand, 0.45F, 0.75F);
            add_leaves(growth,
                       paint_twig(growth, at, twig_angle, length * hand_any(hand, 0.14F, 0.26F), width),
                       twig_angle);
        }
        angle += 0.2F * sinf(growth->foliage->hang - angle) - 0.1F * side;
    }
    if (hand_below(hand, 3))
        add_leaves(growth, at, angle);
    else
        foliage_add_shoot(growth->foliage, hand, at, angle);
}

static void paint_branches(const struct growth *growth, const struct node *nodes, int count)
{
    const struct culm *culm = growth->culm;
    float side = 1;
    for (int i = 1; i < count; i++) {
        const struct node *node = &nodes[i];
        if (node->height < culm->leafy_from || node->height > culm->leafy_to)
            continue;
        /* Branches reach further into the open space than towards the edge of the sheet. */
        float length = culm->branch_length * hand_any(growth->hand, 0.7F, 1.15F) * (side > 0 ? 1 : 0.6F) *
                       (1 - 0.55F * culm->taper * node->height);
        struct vec2 at = vec2_along(node->at, vec2_heading(node->angle + PI / 2), 0.45F * side * node->width);
        paint_branch(growth, at, node->angle + side * hand_any(growth->hand, 0.55F, 0.95F), length);
        side = -side;
    }
}

void bamboo_paint_culm(const struct culm *culm, struct foliage *foliage, struct hand *hand)
{
    struct growth growth = {culm, foliage, hand};
    struct node nodes[NODE_LIMIT];
    int count = place_nodes(&growth, nodes);
    for (int i = 0; i + 1 < count; i++)
        paint_joint(&growth, &nodes[i], &nodes[i + 1]);
    for (int i = 1; i + 1 < count; i++) {
        if (nodes[i].width > 2)
            paint_node(&growth, &nodes[i]);
    }
    paint_branches(&growth, nodes, count);
    const struct node *top = &nodes[count - 1];
    if (culm->taper > 0.6F) {
        foliage_add_shoot(foliage, hand, top->at, top->angle);
        add_leaves(&growth, nodes[count - 2].at, top->angle);
    }
}
