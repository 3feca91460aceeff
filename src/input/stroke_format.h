#pragma once

/* What the reader and the writer of stroke files agree on. docs/strokes.md describes the format. */

#include <stddef.h>

#include "input/contact.h"
#include "util/problem.h"

#define STROKE_MAGIC "moyun-strokes"
#define STROKE_VERSION 1
#define STROKE_TIME_LIMIT_S 315360000 /* ten years; it also catches times counted from 1970 */
#define STROKE_POSITION_LIMIT_MM 100000
#define STROKE_SHEET_HEIGHT_LOW_MM 1
#define STROKE_SHEET_HEIGHT_HIGH_MM 32000
#define STROKE_PICTURE_LOW_PX 16
#define STROKE_PICTURE_HIGH_PX 8192

/* A float that a line gives as name=value. A list ends with a NULL name. */
struct stroke_field {
    const char *name;
    size_t offset;
    double low, high;
};

extern const struct stroke_field stroke_brush_fields[];   /* of struct brush_spec */
extern const struct stroke_field stroke_contact_fields[]; /* of struct contact */
extern const char *const stroke_phase_names[CONTACT_CANCEL + 1];
extern const char *const stroke_tool_names[TOOL_SEAL + 1];

bool stroke_picture_fits(int width_px, int height_px);

/* WIDTHxHEIGHT within those limits. A refusal calls it by `name`. */
bool stroke_parse_picture(const char *name, const char *text, int *width_px, int *height_px,
                          struct problem *problem);

/* The contacts that are down, oldest first. */
struct stroke_ids {
    uint32_t ids[CONTACT_LIMIT];
    int count;
};

/* Notes the contact and returns NULL, or says why it cannot come next. */
const char *stroke_ids_follow(struct stroke_ids *down, const struct contact *contact);
