#pragma once

#include "sim/seals.h"
#include "util/problem.h"

#define LETTERING_LIMIT 16 /* characters */

/*
 * Blanks the face and fills the field with the text, as a seal cutter would: Chinese in columns from the
 * right, and other words in rows. An empty `font_path` takes any installed font that has the characters.
 */
bool lettering_cut(struct seal_face *cuts, struct box field, const char *text, const char *font_path,
                   struct problem *problem);
