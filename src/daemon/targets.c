#include "daemon/targets.h"

#define RING_RADIUS 0.07F
#define RING_STEPS 180
#define HAIRLINE 0.002F
#define RULINGS 8

const struct vec2 targets[TARGET_COUNT] = {
    {0.125F, 0.125F}, {0.875F, 0.125F}, {0.875F, 0.875F}, {0.125F, 0.875F}, {0.5F, 0.5F}};

static const struct pigment paper = {242, 237, 226};
static const struct pigment pale_ink = {214, 209, 199};
static const struct pigment ink = {38, 36, 34};
static const struct pigment vermilion = {196, 52, 36};

static void draw_dot(struct slate *slate, struct vec2 place, float diameter, struct pigment pigment)
{
    slate_line(slate, place, place, diameter, pigment);
}

/* As a brush would make it in one turn: pressed at first, and lifted before it closes. */
static void draw_ring(struct slate *slate, struct vec2 centre)
{
    const float start = radians(125);
    struct vec2 last = slate_step(slate, centre, start, RING_RADIUS);
    for (int i = 1; i <= RING_STEPS; i++) {
        float share = (float)i / RING_STEPS;
        struct vec2 next = slate_step(slate, centre, start + share * radians(342), RING_RADIUS);
        float width = mixf(0.016F, 0.001F, share * share) * (1 + 0.12F * sinf(11 * share));
        slate_line(slate, last, next, width, ink);
        last = next;
    }
}

/* The hairs reach out from under a finger, which hides the dot. */
static void draw_target(struct slate *slate, struct vec2 centre)
{
    draw_ring(slate, centre);
    for (int quarter = 0; quarter < 4; quarter++) {
        float angle = radians(90) * (float)quarter;
        slate_line(slate, slate_step(slate, centre, angle, 0.018F), slate_step(slate, centre, angle, 0.05F),
                   HAIRLINE, ink);
    }
    draw_dot(slate, centre, 0.016F, vermilion);
}

static void draw_rulings(struct slate *slate)
{
    for (int i = 1; i < RULINGS; i++) {
        float share = (float)i / RULINGS;
        slate_line(slate, (struct vec2){share, 0}, (struct vec2){share, 1}, HAIRLINE, pale_ink);
        slate_line(slate, (struct vec2){0, share}, (struct vec2){1, share}, HAIRLINE, pale_ink);
    }
}

void targets_draw(struct slate *slate, int done)
{
    slate_fill(slate, paper);
    if (done == TARGET_COUNT) {
        draw_rulings(slate);
        return;
    }
    for (int i = 0; i < done; i++)
        draw_dot(slate, targets[i], 0.03F, pale_ink);
    draw_target(slate, targets[done]);
}

void targets_draw_touch(struct slate *slate, struct vec2 place, enum contact_phase phase)
{
    if (phase == CONTACT_DOWN)
        draw_dot(slate, place, 0.035F, vermilion);
    else if (phase == CONTACT_MOVE)
        draw_dot(slate, place, 0.008F, ink);
}
