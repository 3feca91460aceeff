#pragma once

#include "painter/hand.h"

/* A broken, dry line that is pressed and eased as it goes (勾). */
void rock_paint_edge(struct hand *hand, const struct line *edge, float width, float tone);

/* The side of the brush, dragged along an edge: darkest there, and fading into the rock on that side (皴擦).
 */
void rock_paint_shade(struct hand *hand, const struct line *edge, float width, float tone, float side);

/* A brush with hardly any ink, scraped over the paper's tooth. */
void rock_paint_rub(struct hand *hand, struct vec2 from, float angle, float length, float width, float tone);

/* One press of the brush, lying along that angle. */
void rock_paint_dot(struct hand *hand, struct vec2 at, float angle, float size, float tone);

/* Dots that gather and scatter along that angle (点苔). */
void rock_paint_moss(struct hand *hand, struct vec2 at, float angle, float size, float tone, int count);

/* A rock seen close. The outline runs clockwise, and is open at the foot, where its creases lead. */
void rock_paint(struct hand *hand, const struct line *outline, struct vec2 foot, float tone);
