#include "input/stroke_format.h"

#include <string.h>

#include "util/text.h"

#define QUOTE(text) #text
#define VALUE_OF(macro) QUOTE(macro)

const struct stroke_field stroke_brush_fields[] = {
    {"width", offsetof(struct brush_spec, width_mm), 0.2, 200},
    {"dense", offsetof(struct brush_spec, dense), 0, 1},
    {"light", offsetof(struct brush_spec, light), 0, 1},
    {"water", offsetof(struct brush_spec, water), 0, 3},
    {"side", offsetof(struct brush_spec, side), -1, 1},
    {"load", offsetof(struct brush_spec, load), 0.05, 100},
    {"turn", offsetof(struct brush_spec, turn_deg), -360, 360},
    {0},
};

const struct stroke_field stroke_contact_fields[] = {
    {"pressure", offsetof(struct contact, pressure), 0, 1},
    {"size", offsetof(struct contact, size_mm), 0, 1000},
    {"tilt_x", offsetof(struct contact, tilt_deg.x), -90, 90},
    {"tilt_y", offsetof(struct contact, tilt_deg.y), -90, 90},
    {0},
};

const char *const stroke_phase_names[] = {
    [CONTACT_DOWN] = "down",
    [CONTACT_MOVE] = "move",
    [CONTACT_UP] = "up",
    [CONTACT_CANCEL] = "cancel",
};

const char *const stroke_tool_names[] = {
    [TOOL_BRUSH] = "brush",
    [TOOL_WASH] = "wash",
    [TOOL_BREATH] = "breath",
    [TOOL_SEAL] = "seal",
};

bool stroke_picture_fits(int width_px, int height_px)
{
    return width_px >= STROKE_PICTURE_LOW_PX && width_px <= STROKE_PICTURE_HIGH_PX &&
           height_px >= STROKE_PICTURE_LOW_PX && height_px <= STROKE_PICTURE_HIGH_PX;
}

bool stroke_parse_picture(const char *name, const char *text, int *width_px, int *height_px,
                          struct problem *problem)
{
    if (text_to_size(text, width_px, height_px) && stroke_picture_fits(*width_px, *height_px))
        return true;
    return problem_refuse(problem, "%s cannot be '%.80s'; it takes WIDTHxHEIGHT, each from %d to %d", name,
                          text, STROKE_PICTURE_LOW_PX, STROKE_PICTURE_HIGH_PX);
}

const char *stroke_ids_follow(struct stroke_ids *down, const struct contact *contact)
{
    int slot = 0;
    while (slot < down->count && down->ids[slot] != contact->id)
        slot++;

    if (contact->phase == CONTACT_DOWN) {
        if (slot < down->count)
            return "is already down";
        if (down->count == CONTACT_LIMIT)
            return "is one too many: " VALUE_OF(CONTACT_LIMIT) " may be down at once";
        down->ids[down->count++] = contact->id;
    } else if (slot == down->count) {
        return "is not down";
    } else if (contact->phase != CONTACT_MOVE) {
        down->count--;
        memmove(&down->ids[slot], &down->ids[slot + 1], (size_t)(down->count - slot) * sizeof *down->ids);
    }
    return NULL;
}
