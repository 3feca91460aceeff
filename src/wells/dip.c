#include "wells/dip.h"

static struct brush_spec with_tone(struct brush_spec brush, float tone)
{
    struct brush_spec toned = brush_spec_for_tone(brush.width_mm, tone);
    brush.dense = toned.dense;
    brush.light = toned.light;
    return brush;
}

/* Mostly near the curator's tone; now and then much paler, or shaded across its width. */
static struct brush_spec vary_ink(struct brush_spec brush, const struct settings *settings,
                                  struct random *random)
{
    float variety = settings->brush.variety;
    float chance = random_between(random, 0, 1);
    float side = random_between(random, -1, 1);
    brush = with_tone(brush, settings->brush.tone * (1 - 0.6F * variety * chance * chance));
    brush.side = fabsf(side) > 0.6F ? side * fminf(1.4F * variety, 1) : 0;
    return brush;
}

static struct brush_spec swell(struct brush_spec brush, float wider, float wetter)
{
    brush.width_mm *= wider;
    brush.water = fminf(brush.water * wetter, 3);
    return brush;
}

struct brush_spec dip_brush(struct brush_spec plain, enum well well, const struct settings *settings,
                            struct random *random)
{
    float wider = 1 + settings->brush.variety * random_between(random, -0.25F, 0.25F);
    float wetter = 1 + settings->brush.variety * random_between(random, -0.4F, 0.4F);
    struct brush_spec brush = swell(plain, wider, wetter);
    switch (well) {
    case WELL_DENSE:
        /* Where the air moves, it leaves ink standing for a breath to blow. */
        return swell(with_tone(brush, 1), 1, settings->air.moves == TOGGLE_ON ? 2.5F : 1);
    case WELL_LIGHT:
        return swell(with_tone(brush, 0.3F), 1.5F, 1.2F);
    case WELL_WATER:
        return swell(with_tone(brush, 0), 1.5F, 2.2F);
    case WELL_BREATH:
        plain.tool = TOOL_BREATH;
        return plain;
    case WELL_SEAL:
        plain.tool = TOOL_SEAL;
        plain.width_mm = settings->seal.size_mm;
        return plain;
    default:
        return plain.dense + plain.light > 0 ? vary_ink(brush, settings, random) : plain;
    }
}
