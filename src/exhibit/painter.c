#include "exhibit/painter.h"

void painter_compose(uint32_t seed, struct vec2 sheet_mm, contact_handler *handler, void *context)
{
    struct contact contact = {.id = seed, .position_mm = vec2_scale(sheet_mm, 0.5F)};
    contact.brush = brush_spec_for_tone(11, 0.9F);
    handler(context, &contact);
    contact.phase = CONTACT_UP;
    handler(context, &contact);
}
