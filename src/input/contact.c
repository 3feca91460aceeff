#include "input/contact.h"

#include "shaders/layout.h"

struct brush_spec brush_spec_for_tone(float width_mm, float tone)
{
    /* Tones are even steps to the eye. Ink thins as it bleeds, so the brush carries a little more. */
    float depth = -2.9F * logf(1 - 0.97F * clampf(tone, 0, 1));
    float light = fminf(depth / LIGHT_ABSORBANCE, 1);
    return (struct brush_spec){.tool = TOOL_BRUSH,
                               .width_mm = width_mm,
                               .dense = clampf((depth - light * LIGHT_ABSORBANCE) / DENSE_ABSORBANCE, 0, 1),
                               .light = light,
                               .water = 1,
                               .load = 1};
}

struct contact contact_within_limits(const struct contact *contact, struct vec2 sheet_mm)
{
    const float beyond_mm = 500;
    const struct brush_spec *brush = &contact->brush;
    struct contact limited = *contact;
    limited.position_mm = (struct vec2){clampf(contact->position_mm.x, -beyond_mm, sheet_mm.x + beyond_mm),
                                        clampf(contact->position_mm.y, -beyond_mm, sheet_mm.y + beyond_mm)};
    limited.pressure = clampf(contact->pressure, 0, 1);
    limited.size_mm = clampf(contact->size_mm, 0, 200);
    limited.tilt_deg =
        (struct vec2){clampf(contact->tilt_deg.x, -90, 90), clampf(contact->tilt_deg.y, -90, 90)};
    limited.brush = (struct brush_spec){.tool = brush->tool,
                                        .width_mm = clampf(brush->width_mm, 0.2F, 200),
                                        .dense = clampf(brush->dense, 0, 1),
                                        .light = clampf(brush->light, 0, 1),
                                        .water = clampf(brush->water, 0, 3),
                                        .side = clampf(brush->side, -1, 1),
                                        .load = clampf(brush->load, 0.05F, 100),
                                        .turn_deg = clampf(brush->turn_deg, -360, 360)};
    return limited;
}
