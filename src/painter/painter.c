#include "painter/painter.h"

#include "painter/marbler.h"
#include "painter/subjects.h"

/* The painter's units are the millimetres of a sheet with the usual area. Half its pictures are mirrored. */
static struct hand take_up_sheet(uint32_t seed, struct vec2 sheet_mm)
{
    const float longest_shape = 2.6F;
    /* The far end of a very long sheet stays empty. */
    struct vec2 used_mm = {fminf(sheet_mm.x, longest_shape * sheet_mm.y),
                           fminf(sheet_mm.y, longest_shape * sheet_mm.x)};
    float scale = sqrtf(used_mm.x * used_mm.y) / 375;
    struct hand hand = {.sheet = vec2_scale(used_mm, 1 / scale), .dice.seed = seed};
    bool mirrored = seed % 2;
    hand.to_sheet = (struct affine){
        mirrored ? -scale : scale, 0, 0, scale, {mirrored ? sheet_mm.x : 0, sheet_mm.y - used_mm.y}};
    return hand;
}

void painter_compose_subject(enum subject_kind subject, uint32_t seed, struct vec2 sheet_mm,
                             contact_handler *handler, void *context)
{
    struct hand hand = take_up_sheet(seed, sheet_mm);
    hand.handler = handler;
    hand.context = context;
    if (subject == SUBJECT_MARBLING)
        marbler_compose(seed, sheet_mm, handler, context);
    else if (subject == SUBJECT_ORCHIDS)
        orchid_bed_compose(&hand, seed);
    else if (subject == SUBJECT_MOUNTAINS)
        landscape_compose(&hand, seed);
    else
        grove_compose(&hand, seed);
}
