/* Composes orchids: a host plant in dense ink and a paler guest, on open ground, by a rock or on a cliff. */
#include "painter/orchid.h"
#include "painter/rock.h"
#include "painter/scenery.h"
#include "painter/subjects.h"

struct bed {
    struct orchid host, guest;
    struct line rock; /* may be empty */
    struct vec2 rock_foot;
    bool has_ground;
};

static void plant(struct hand *hand, struct bed *bed, struct vec2 host, struct vec2 guest, float lean)
{
    bed->host = (struct orchid){
        .root = host,
        .angle = lean - (hand_has_tall_sheet(hand) ? 0.17F : 0) - PI / 2 + hand_stray(hand, 0.06F),
        .spread = hand_has_tall_sheet(hand) ? 0.6F : 1,
        .sweep = hand_any(hand, 0.85F, 1.1F) * (hand_has_tall_sheet(hand) ? 0.76F : 1),
        .length = hand_any(hand, 300, 345),
        .tone = 0.96F,
        .leaves = 8 + hand_below(hand, 3),
        .stalks = 2};
    bed->guest = bed->host;
    bed->guest.root = guest;
    bed->guest.length *= hand_any(hand, 0.45F, 0.56F);
    bed->guest.tone = hand_any(hand, 0.42F, 0.55F);
    bed->guest.leaves = 6;
    bed->guest.stalks = 1;
    bed->guest.stalk_lean = 0.45F;
}

/* Through corners given in shares of `size`, with smaller ones between. */
static struct line outline(struct hand *hand, struct vec2 origin, struct vec2 size,
                           const struct vec2 *corners, int count)
{
    struct line line = {0};
    for (int i = 0; i < count; i++) {
        struct vec2 at = {origin.x + size.x * (corners[i].x + hand_stray(hand, 0.03F)),
                          origin.y + size.y * (corners[i].y + hand_stray(hand, 0.025F))};
        if (i > 0) {
            struct vec2 kink = vec2_mix(line_point(&line, 1), at, hand_any(hand, 0.3F, 0.7F));
            line_add(&line, vec2_add(kink, (struct vec2){hand_stray(hand, 3), hand_stray(hand, 3)}));
        }
        line_add(&line, at);
    }
    return line;
}

/* On a tall sheet the host stands further up the slope, and the guest before it. */
static void plant_on_ground(struct hand *hand, struct bed *bed, float x, float lean)
{
    bool is_tall = hand_has_tall_sheet(hand);
    struct vec2 host = hand_place(hand, x, (is_tall ? 0.7F : 0.83F) + hand_any(hand, 0, 0.04F));
    struct vec2 guest = hand_place(hand, x + (is_tall ? 0.3F : hand_any(hand, 0.16F, 0.22F)), 0.92F);
    plant(hand, bed, host, guest, lean);
    bed->guest.angle += 0.25F;
    bed->has_ground = true;
}

static void plan_meadow(struct hand *hand, struct bed *bed)
{
    plant_on_ground(hand, bed, hand_any(hand, 0.24F, 0.33F), 0.05F);
}

static void plan_wind(struct hand *hand, struct bed *bed)
{
    plant_on_ground(hand, bed, hand_any(hand, 0.18F, 0.23F), hand_has_tall_sheet(hand) ? 0.22F : 0.34F);
    bed->host.wind = bed->guest.wind = hand_any(hand, 0.7F, 0.95F);
    bed->host.sweep *= 0.75F;
    bed->host.spread *= 0.8F;
    bed->host.stalk_lean = 0.3F;
    bed->host.length *= 1.12F;
}

static void plan_standing_rock(struct hand *hand, struct bed *bed)
{
    static const struct vec2 corners[] = {{0, 0},      {0.02F, -0.42F}, {0.1F, -0.5F},  {0.08F, -0.82F},
                                          {0.26F, -1}, {0.58F, -0.92F}, {0.66F, -0.6F}, {0.9F, -0.48F},
                                          {1, -0.2F},  {0.95F, 0}};
    bool is_tall = hand_has_tall_sheet(hand);
    struct vec2 foot = hand_place(hand, hand_any(hand, 0.05F, 0.08F), 0.86F);
    struct vec2 size = {hand_any(hand, 125, 145), hand_any(hand, 105, 135) * (is_tall ? 1.35F : 1)};
    bed->rock = outline(hand, foot, size, corners, LENGTH(corners));
    bed->rock_foot = vec2_add(foot, (struct vec2){0.45F * size.x, 0});
    struct vec2 beside = {foot.x + size.x + (is_tall ? 25 : 18), 0.9F * hand->sheet.y};
    if (is_tall)
        plant(hand, bed, line_point(&bed->rock, 0.5F), beside, 0.25F);
    else
        plant(hand, bed, beside, vec2_add(beside, hand_place(hand, 0.2F, 0.02F)), 0.2F);
    bed->guest.angle += 0.2F;
    bed->has_ground = true;
}

static void plan_cliff(struct hand *hand, struct bed *bed)
{
    static const struct vec2 corners[] = {{0.62F, -0.04F}, {0.7F, 0.14F},  {0.96F, 0.24F}, {1, 0.42F},
                                          {0.74F, 0.54F},  {0.62F, 0.72F}, {0.3F, 0.8F},   {-0.06F, 1}};
    struct vec2 size = {hand->sheet.x * hand_any(hand, 0.22F, 0.28F) + (hand_has_tall_sheet(hand) ? 20 : 0),
                        hand->sheet.y * hand_any(hand, 0.66F, 0.8F)};
    bed->rock = outline(hand, (struct vec2){0, 0}, size, corners, LENGTH(corners));
    plant(hand, bed, line_point(&bed->rock, 0.33F), line_point(&bed->rock, 0.7F),
          hand_has_tall_sheet(hand) ? 1.7F : 1.25F);
    bed->rock_foot = (struct vec2){-10, 0.3F * size.y};
    bed->host.wind = 0.35F;
    bed->host.spread = 1;
    bed->guest.angle += 0.45F;
}

static void plan_boulder(struct hand *hand, struct bed *bed)
{
    static const struct vec2 corners[] = {{-0.04F, -0.5F}, {0.14F, -0.86F}, {0.4F, -1}, {0.62F, -0.88F},
                                          {0.72F, -0.55F}, {0.92F, -0.4F},  {1, 0.05F}};
    struct vec2 size = {hand_any(hand, 170, 210), hand->sheet.y * hand_any(hand, 0.3F, 0.36F)};
    bed->rock = outline(hand, hand_place(hand, 0, 1), size, corners, LENGTH(corners));
    bed->rock_foot = (struct vec2){0.3F * size.x, hand->sheet.y + 10};
    plant(hand, bed, line_point(&bed->rock, 0.42F), line_point(&bed->rock, 0.82F), 0.25F);
    bed->guest.angle += 0.3F;
}

static void paint_ground(struct hand *hand, const struct orchid *orchid)
{
    scenery_paint_shoal(hand, vec2_add(orchid->root, (struct vec2){-0.22F * orchid->length, 3}),
                        0.5F * orchid->length, 5, 0.2F);
    for (int side = -1; side <= 1; side += 2) {
        struct vec2 at = vec2_add(orchid->root, (struct vec2){side * hand_any(hand, 18, 40), 3});
        rock_paint_moss(hand, at, 0, 3.6F, orchid->tone, 4 + side);
    }
}

static void cover_rock(struct orchid_cover *cover, const struct bed *bed)
{
    orchid_cover_line(cover, &bed->rock);
    for (int i = 1; i < 8; i++) {
        struct line spoke = {0};
        line_add(&spoke, line_point(&bed->rock, i / 8.0F));
        line_add(&spoke, bed->rock_foot);
        orchid_cover_line(cover, &spoke);
    }
}

void orchid_bed_compose(struct hand *hand, uint32_t layout)
{
    static void (*const layouts[])(struct hand *, struct bed *) = {
        plan_cliff, plan_meadow, plan_standing_rock, plan_wind, plan_boulder};
    struct bed bed = {0};
    struct orchid_cover cover = {0};
    layouts[layout % LENGTH(layouts)](hand, &bed);
    if (bed.rock.count > 0) {
        rock_paint(hand, &bed.rock, bed.rock_foot, 0.75F);
        cover_rock(&cover, &bed);
    }
    if (bed.rock.count > 0 && bed.has_ground) {
        scenery_paint_shoal(hand, vec2_add(bed.rock.points[0], (struct vec2){-14, -3}), 165, 7, 0.36F);
        rock_paint_moss(hand, bed.rock_foot, 0, 3.4F, 0.9F, 5);
    }
    orchid_paint(hand, &bed.guest, &cover);
    orchid_paint(hand, &bed.host, &cover);
    if (bed.has_ground && bed.host.root.y > 0.65F * hand->sheet.y)
        paint_ground(hand, &bed.host);
    if (bed.has_ground)
        paint_ground(hand, &bed.guest);
}
