#pragma once

#include "painter/hand.h"

/* Each paints a whole picture with its weight on the left. Successive layouts differ, and then come round. */
void grove_compose(struct hand *hand, uint32_t layout);
void orchid_bed_compose(struct hand *hand, uint32_t layout);
void landscape_compose(struct hand *hand, uint32_t layout);
