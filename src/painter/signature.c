#include "painter/signature.h"

/* The distance to the nearest ink, and which side of the sheet holds more, from -1 to 1. */
struct survey {
    float clearance_mm, weight;
};

static struct survey survey(const struct score *score, struct vec2 at_mm, struct vec2 sheet_mm)
{
    struct survey survey = {INFINITY, 0};
    float radius_mm = 0;
    for (size_t i = 0; i < score->count; i++) {
        const struct contact *contact = &score->events[i].contact;
        if (contact->phase == CONTACT_DOWN)
            radius_mm = contact->brush.width_mm / 2;
        else if (contact->phase != CONTACT_MOVE)
            continue;
        survey.clearance_mm =
            fminf(survey.clearance_mm, vec2_distance(at_mm, contact->position_mm) - radius_mm);
        survey.weight += (contact->position_mm.x < sheet_mm.x / 2 ? -1.0F : 1.0F) / score->count;
    }
    return survey;
}

struct signature signature_place(const struct score *score, struct vec2 sheet_mm)
{
    enum { ROWS = 12 };
    float side_mm = fminf(0.042F * sqrtf(sheet_mm.x * sheet_mm.y), 0.1F * fminf(sheet_mm.x, sheet_mm.y));
    struct signature best = {.side_mm = side_mm};
    float most = -INFINITY;
    for (int i = 0; i < 2 * ROWS; i++) {
        int row = i % ROWS;
        float side = i < ROWS ? -1 : 1;
        struct vec2 at_mm = {sheet_mm.x / 2 + side * (sheet_mm.x / 2 - 1.5F * side_mm),
                             mixf(sheet_mm.y - 2 * side_mm, 2 * side_mm, (float)row / (ROWS - 1))};
        struct survey around = survey(score, at_mm, sheet_mm);
        /* Halfway up an edge is the weakest place. */
        float merit = 10 * fminf(around.clearance_mm / side_mm, 2) - copysignf(1, side * around.weight) -
                      0.5F * fminf(row, ROWS - row);
        if (merit > most) {
            most = merit;
            best.centre_mm = at_mm;
        }
    }
    return best;
}
