#pragma once

#include "import/hand.h"
#include "import/mark.h"

struct line_style {
    float weight;   /* multiplies every width */
    float flourish; /* 0 is an even line, 1 calligraphy */
};

/* Writes a line with the pointed brush. */
void line_paint(struct hand *hand, const struct mark *line, struct line_style style);
