/*
 * Composes bamboo. A host culm and thinner guests stand to one side, pale ones behind them, and the rest of
 * the sheet is left empty.
 */
#include "painter/bamboo.h"
#include "painter/subjects.h"

enum { CULM_LIMIT = 3 };

/* What stands at one distance. */
struct depth {
    struct culm culms[CULM_LIMIT];
    int count;
    struct foliage foliage;
};

struct plan {
    struct vec2 sheet;
    struct hand *hand;
    struct depth far, near;
};

#define any(plan, low, high) hand_any((plan)->hand, low, high)

static struct culm *add_culm(struct plan *plan, struct depth *depth, struct vec2 root_share, float lean,
                             float width)
{
    struct culm *culm = &depth->culms[depth->count++];
    *culm = (struct culm){
        .root = {root_share.x * plan->sheet.x, root_share.y * plan->sheet.y},
        .angle = lean - PI / 2,
        .turn = any(plan, 0.02F, 0.16F),
        .length = 1.15F * plan->sheet.y,
        .width = width,
        .taper = 0.2F,
        .tone = depth == &plan->far ? any(plan, 0.14F, 0.22F)
                : width > 7         ? any(plan, 0.56F, 0.66F)
                                    : any(plan, 0.74F, 0.86F),
        .leafy_from = 0.5F,
        .leafy_to = 0.9F,
        .branch_length = fminf(any(plan, 85, 120), 0.33F * plan->sheet.x),
        .lushness = 2,
    };
    return culm;
}

/* Makes it end within the sheet, bowing to the open side and leaving room there for its leaves. */
static void bow(struct plan *plan, struct culm *culm, float length, float turn, float leafy_from)
{
    float room = fmaxf(plan->sheet.x - 70 - culm->root.x, 20);
    culm->length = fminf(length, room / fmaxf(cosf(culm->angle + turn / 2), 0.01F));
    culm->turn = turn;
    culm->taper = 0.75F;
    culm->leafy_from = leafy_from;
    culm->leafy_to = 0.95F;
    culm->branch_length *= 0.75F;
}

static void set_wind(struct plan *plan, float hang, float spread)
{
    plan->far.foliage.hang = plan->near.foliage.hang = hang;
    plan->far.foliage.spread = plan->near.foliage.spread = spread;
}

static void plan_grove(struct plan *plan)
{
    float x = any(plan, 0.15F, 0.27F);
    float lean = any(plan, -0.04F, 0.12F);
    set_wind(plan, any(plan, 1.15F, 1.5F), 0.95F);
    add_culm(plan, &plan->far, (struct vec2){x + any(plan, 0.07F, 0.13F), 1.04F},
             lean + any(plan, 0.04F, 0.16F), any(plan, 8, 11));
    add_culm(plan, &plan->far, (struct vec2){x - any(plan, 0.05F, 0.09F), 1.07F},
             lean - any(plan, 0.03F, 0.1F), any(plan, 5, 7))
        ->leafy_to = 0.7F;
    add_culm(plan, &plan->near, (struct vec2){x, 1.06F}, lean, any(plan, 12, 16))->leafy_to = 0.82F;
    struct culm *guest = add_culm(plan, &plan->near, (struct vec2){x + any(plan, -0.05F, 0.05F), 1.03F},
                                  lean + any(plan, 0.34F, 0.5F), any(plan, 4, 5));
    bow(plan, guest, any(plan, 0.6F, 0.75F) * plan->sheet.y, any(plan, 0.6F, 0.9F), 0.6F);
}

static void plan_wind(struct plan *plan)
{
    float x = any(plan, 0.06F, 0.16F);
    float reach = fmaxf(0.62F * vec2_length(plan->sheet), 0.85F * plan->sheet.y);
    float turn = 0.62F * atan2f(plan->sheet.x, plan->sheet.y);
    set_wind(plan, any(plan, 0.3F, 0.6F), 0.6F);
    bow(plan,
        add_culm(plan, &plan->far, (struct vec2){x + any(plan, 0.06F, 0.12F), 1.04F},
                 any(plan, 0.45F, 0.7F) * turn, any(plan, 5, 6.5F)),
        any(plan, 0.8F, 0.95F) * reach, any(plan, 1.2F, 1.7F) * turn, 0.4F);
    add_culm(plan, &plan->far, (struct vec2){x - 0.03F, 1.05F}, any(plan, 0, 0.1F), any(plan, 7, 9))->turn =
        0.35F;
    bow(plan,
        add_culm(plan, &plan->near, (struct vec2){x, 1.04F}, any(plan, 0.2F, 0.4F) * turn, any(plan, 7, 9)),
        any(plan, 0.85F, 0.98F) * reach, any(plan, 1.5F, 1.9F) * turn, 0.42F);
    bow(plan, add_culm(plan, &plan->near, (struct vec2){x + 0.04F, 1.03F}, any(plan, 0.7F, 1) * turn, 3.2F),
        any(plan, 0.3F, 0.4F) * reach, turn, 0.6F);
}

/* A spray hangs in from beyond the edge, past one stout culm. */
static void plan_overhang(struct plan *plan)
{
    float y = any(plan, 0.16F, 0.3F);
    set_wind(plan, any(plan, 1.1F, 1.4F), 0.85F);
    add_culm(plan, &plan->far, (struct vec2){any(plan, 0.07F, 0.16F), 1.05F}, any(plan, -0.05F, 0.08F),
             any(plan, 14, 18))
        ->leafy_from = 1;
    bow(plan,
        add_culm(plan, &plan->far, (struct vec2){-0.02F, y + any(plan, 0.18F, 0.28F)},
                 any(plan, 1.15F, 1.35F), 4),
        any(plan, 0.38F, 0.5F) * plan->sheet.x, any(plan, 0.5F, 0.8F), 0.35F);
    struct culm *host =
        add_culm(plan, &plan->near, (struct vec2){-0.02F, y}, any(plan, 1.2F, 1.38F), any(plan, 5.5F, 6.8F));
    bow(plan, host, fmaxf(any(plan, 0.56F, 0.68F) * plan->sheet.x, 220), any(plan, 0.65F, 0.95F), 0.25F);
    host->lushness = 3;
    if (hand_has_tall_sheet(plan->hand))
        bow(plan,
            add_culm(plan, &plan->near, (struct vec2){any(plan, 0.2F, 0.3F), 1.02F}, any(plan, 0.15F, 0.3F),
                     3.6F),
            any(plan, 0.25F, 0.3F) * plan->sheet.y, any(plan, 0.4F, 0.7F), 0.6F);
}

/* Two stout culms part like a gate, and a few pale ones answer them from across the sheet. */
static void plan_clearing(struct plan *plan)
{
    float x = any(plan, 0.1F, 0.17F);
    float across = any(plan, 0.72F, 0.8F);
    set_wind(plan, any(plan, 1.0F, 1.3F), 0.9F);
    add_culm(plan, &plan->far, (struct vec2){x + any(plan, 0.12F, 0.17F), 1.05F}, any(plan, -0.02F, 0.06F),
             any(plan, 7, 9))
        ->leafy_from = 0.4F;
    for (int i = 0; i < 2; i++) {
        struct culm *distant = add_culm(plan, &plan->far, (struct vec2){across + 0.05F * i, 1.03F},
                                        any(plan, -0.25F, -0.1F) + 0.2F * i, 3);
        bow(plan, distant, any(plan, 0.38F, 0.46F) * plan->sheet.y * (1 - 0.35F * i), 0.2F, 0.7F);
        distant->branch_length *= 0.55F;
        distant->lushness = 1;
    }
    add_culm(plan, &plan->near, (struct vec2){x, 1.08F}, any(plan, -0.1F, -0.04F), any(plan, 16, 20))
        ->leafy_from = 1;
    struct culm *host = add_culm(plan, &plan->near, (struct vec2){x + 0.055F, 1.03F}, any(plan, 0.08F, 0.18F),
                                 any(plan, 8, 10));
    host->leafy_from = 0.38F;
    host->leafy_to = 0.8F;
    host->branch_length *= 1.2F;
}

/* Slender young culms fan out from one root. */
static void plan_thicket(struct plan *plan)
{
    float x = any(plan, 0.24F, 0.33F);
    set_wind(plan, any(plan, 0.75F, 1.1F), 1);
    for (int i = 0; i < 2; i++) {
        bow(plan,
            add_culm(plan, &plan->far, (struct vec2){x - 0.07F + 0.17F * i, 1.03F},
                     any(plan, -0.2F, -0.05F) + 0.45F * i, any(plan, 4.5F, 6)),
            any(plan, 0.75F, 0.9F) * plan->sheet.y, any(plan, 0.2F, 0.5F), 0.5F);
    }
    bow(plan, add_culm(plan, &plan->near, (struct vec2){x, 1.03F}, any(plan, -0.1F, 0.05F), any(plan, 6, 7)),
        any(plan, 0.84F, 0.92F) * plan->sheet.y, any(plan, 0.25F, 0.5F), 0.5F);
    bow(plan, add_culm(plan, &plan->near, (struct vec2){x + 0.035F, 1.02F}, any(plan, 0.5F, 0.7F), 3.6F),
        any(plan, 0.42F, 0.52F) * plan->sheet.y, any(plan, 0.4F, 0.7F), 0.65F);
}

static void paint_depth(struct depth *depth, struct hand *hand)
{
    for (int i = 0; i < depth->count; i++)
        bamboo_paint_culm(&depth->culms[i], &depth->foliage, hand);
    foliage_paint(&depth->foliage, hand);
}

void grove_compose(struct hand *hand, uint32_t layout)
{
    static void (*const layouts[])(struct plan *) = {plan_overhang, plan_grove, plan_wind, plan_clearing,
                                                     plan_thicket};
    struct plan plan = {.sheet = hand->sheet, .hand = hand};
    float leaf_length = any(&plan, 38, 45);
    plan.far.foliage =
        (struct foliage){.sheet = plan.sheet, .tone = 0.25F, .leaf_length = 0.9F * leaf_length};
    plan.near.foliage = (struct foliage){.sheet = plan.sheet, .tone = 0.95F, .leaf_length = leaf_length};
    layouts[layout % LENGTH(layouts)](&plan);
    paint_depth(&plan.far, hand);
    hand_pause(hand, 3);
    paint_depth(&plan.near, hand);
}
