#pragma once

#include "import/grid.h"

/* A tone below this is paper, not paint. */
#define PAPER_TONE 0.07F

/* One line or one filled shape of the drawing, in pixels of the page. */
struct mark {
    float darkness, opacity;
    bool blends; /* it has a blend mode, such as multiply */
    struct box box;

    GArray *points; /* struct vec2 along a line, at most a pixel apart; NULL for a filled shape */
    float width_px;

    struct grid area; /* of a filled shape */
};

typedef bool point_test(const void *context, struct vec2 point);

/* A list of marks in painting order, which owns them. */
GArray *marks_create(void);

static inline struct mark *marks_at(const GArray *marks, guint index)
{
    return &g_array_index(marks, struct mark, index);
}

static inline float mark_tone(const struct mark *mark)
{
    return mark->darkness * mark->opacity;
}

/* Whether what lies under it shows through. */
static inline bool mark_is_glaze(const struct mark *mark)
{
    return mark->blends || mark->opacity < 0.9F;
}

struct box marks_box(const GArray *marks);

/* A copy of a line shares its points. */
struct mark mark_copy(const struct mark *mark);
void mark_finish(struct mark *mark);

/* Moves the parts of `mark` that pass the test to the end of `marks`. A line may fall into pieces. */
void marks_add_parts(GArray *marks, struct mark *mark, point_test *passes, const void *context);
