#pragma once

#include "input/contact.h"
#include "shaders/air_layout.h"

/* A contact, as the air feels it. */
struct stirrer {
    uint32_t id;
    bool is_breath;
    bool has_lifted; /* it still counts in the next tick */
    int ticks;
    struct vec2 at_mm, ticked_mm; /* now, and at the last tick */
    struct vec2 velocity_mm_s;
    struct vec2 aim; /* of a breath that has moved; else 0 */
};

/* What a breath leaves behind it over one column. */
struct gust {
    struct vec2 way;
    float strength; /* falls from 1 to 0 */
    bool has_blown; /* in this tick or the last */
};

/* Turns contacts into what they do to each column of air. No GL. */
struct stir {
    int width, height;
    struct vec2 column_mm;
    struct stirrer stirrers[2 * CONTACT_LIMIT];
    int count;
    bool has_gusts; /* whether any has blown */
    struct gust *gusts;
    struct air_column *columns;
};

void stir_init(struct stir *stir, int width, int height, struct vec2 sheet_mm);
void stir_finish(struct stir *stir);

void stir_contact(struct stir *stir, const struct contact *contact);

/* Fills in the columns. */
void stir_tick(struct stir *stir);

static inline bool stir_is_idle(const struct stir *stir)
{
    return stir->count == 0 && !stir->has_gusts;
}
