#pragma once

#include "painter/hand.h"

/* The small things that give a landscape its scale. */
void scenery_paint_far_tree(struct hand *hand, struct vec2 root, float height, float tone);
void scenery_paint_pine(struct hand *hand, struct vec2 root, float height, float lean, float tone);
void scenery_paint_leafy_tree(struct hand *hand, struct vec2 root, float height, float lean, float tone);
void scenery_paint_pavilion(struct hand *hand, struct vec2 floor, float size);
void scenery_paint_boat(struct hand *hand, struct vec2 at, float length);
void scenery_paint_birds(struct hand *hand, struct vec2 at, int count);

/* Level strokes, for a sandbank or a ripple. */
void scenery_paint_shoal(struct hand *hand, struct vec2 from, float length, float width, float tone);
