#pragma once

#include "import/line.h"

/* Paints the marks in order, and waits for a wash to dry before anything of another tone touches it. */
void painting_perform(struct hand *hand, const GArray *marks, struct line_style style, float drying_s);
