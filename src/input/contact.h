#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "util/vec2.h"

/* Contacts that may be down at once. The engine ignores any more until one lifts. */
#define CONTACT_LIMIT 64

enum tool {
    TOOL_BRUSH,  /* pointed, with a finite load: speed, pressure and dryness shape the stroke */
    TOOL_WASH,   /* constant width and never dry; covers evenly however often one stroke crosses itself */
    TOOL_BREATH, /* a gust of air, which lays no ink; the rest of the brush does not count */
    TOOL_SEAL,   /* stamps where it lands, as wide as the brush */
};

/* What the brush is, and what it was dipped in. */
struct brush_spec {
    enum tool tool;
    float width_mm; /* of a slow stroke, 0.2 to 200 */
    float dense;    /* strength of dense ink, 0 to 1 */
    float light;    /* strength of light ink, 0 to 1 */
    float water;    /* 0 is a dry brush, 1 an ordinary one, 3 dripping */
    float side; /* -1 to 1: how far the dense ink keeps to the left (-) or right (+) of the way it moves */
    float load; /* how long it lasts: 1 is an ordinary dip, 0.05 to 100 */
    float turn_deg; /* of a seal, clockwise, -360 to 360 */
};

enum contact_phase {
    CONTACT_DOWN,
    CONTACT_MOVE,
    CONTACT_UP,     /* only id and time count */
    CONTACT_CANCEL, /* as CONTACT_UP, but the brush leaves no tail */
};

/* What every source of strokes yields. */
struct contact {
    uint32_t id; /* unique among the contacts that are down */
    enum contact_phase phase;
    int64_t time_ns;         /* the engine's time, which starts at 0 */
    struct vec2 position_mm; /* from the sheet's top left corner, x to the right and y down */
    float pressure;          /* up to 1, and 0.5 is an ordinary touch; 0 when unknown */
    float size_mm;           /* diameter of the patch under a real finger, about 9; 0 when unknown */
    struct vec2 tilt_deg;    /* how far the pen's top leans towards +x and +y, -90 to 90 */
    struct brush_spec brush; /* counts on CONTACT_DOWN only */
};

typedef void contact_handler(void *context, const struct contact *contact);

/* An ordinary dip of the pointed brush. Tone is darkness on the paper: 0 is clear water, 1 scorched black. */
struct brush_spec brush_spec_for_tone(float width_mm, float tone);

/* Whatever a source sent, NaN too, becomes something that the brush can paint. */
struct contact contact_within_limits(const struct contact *contact, struct vec2 sheet_mm);
