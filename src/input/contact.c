#include "input/contact.h"

struct brush_spec brush_spec_for_tone(float width_mm, float tone)
{
    tone = clampf(tone, 0, 1);
    return (struct brush_spec){.tool = TOOL_BRUSH,
                               .width_mm = width_mm,
                               .dense = tone * tone * tone,
                               .light = tone,
                               .water = 1,
                               .load = 1};
}
