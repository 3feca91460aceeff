#pragma once

#include "import/hand.h"
#include "import/mark.h"

/* Covers a filled shape with the wash tool. */
void wash_paint(struct hand *hand, const struct mark *shape);
