#include "import/mark.h"

/* A line goes on under a shape that is not plainly lighter: it looks better whole than in halves. */
#define HIDING_CONTRAST 0.05F

void mark_finish(struct mark *mark)
{
    g_clear_pointer(&mark->points, g_array_unref);
    grid_finish(&mark->area);
}

static struct mark mark_copy(const struct mark *mark)
{
    struct mark copy = *mark;
    if (mark->points)
        g_array_ref(mark->points);
    else
        copy.area = grid_copy(&mark->area);
    return copy;
}

static void clear_mark(void *mark)
{
    mark_finish(mark);
}

GArray *marks_create(void)
{
    GArray *marks = g_array_new(false, false, sizeof(struct mark));
    g_array_set_clear_func(marks, clear_mark);
    return marks;
}

static void add_piece(GArray *marks, const struct mark *line, guint first, guint end)
{
    struct mark piece = *line;
    piece.points = g_array_sized_new(false, false, sizeof(struct vec2), end - first);
    g_array_append_vals(piece.points, &g_array_index(line->points, struct vec2, first), end - first);
    piece.box = BOX_NONE;
    for (guint i = first; i < end; i++)
        piece.box = box_union(piece.box, box_of_pixel(pixel_at(g_array_index(line->points, struct vec2, i))));
    g_array_append_val(marks, piece);
}

static void add_line_parts(GArray *marks, struct mark *line, point_test *passes, const void *context)
{
    guint count = line->points->len;
    guint first = 0;
    for (guint i = 0; i <= count; i++) {
        if (i < count && passes(context, g_array_index(line->points, struct vec2, i)))
            continue;
        if (i > first)
            add_piece(marks, line, first, i);
        first = i + 1;
    }
}

static void add_area_parts(GArray *marks, struct mark *shape, point_test *passes, const void *context)
{
    struct box left = BOX_NONE;
    FOR_EACH_PIXEL (at, shape->box) {
        uint8_t *cell = grid_cell(&shape->area, at);
        *cell = *cell && passes(context, pixel_centre(at));
        if (*cell)
            left = box_union(left, box_of_pixel(at));
    }
    if (box_area(left) == 0)
        return;
    shape->box = left;
    g_array_append_val(marks, *shape);
    shape->area.cells = NULL;
}

void marks_add_parts(GArray *marks, struct mark *mark, point_test *passes, const void *context)
{
    if (mark->points)
        add_line_parts(marks, mark, passes, context);
    else
        add_area_parts(marks, mark, passes, context);
    mark_finish(mark);
}

struct cover {
    struct grid lightness; /* of the lightest opaque shape above, from 1; 0 where there is none */
    int hiding_lightness;  /* for the mark in hand */
};

static int lightness_of(float tone)
{
    return 1 + (int)lroundf((1 - tone) * (UINT8_MAX - 1));
}

static bool shows(const void *context, struct vec2 point)
{
    const struct cover *cover = context;
    return grid_get(&cover->lightness, pixel_at(point)) < cover->hiding_lightness;
}

static void cover_add(struct cover *cover, const struct mark *mark)
{
    if (mark->points || mark->blends || mark->opacity < 0.9F)
        return;
    int lightness = lightness_of(mark_tone(mark));
    FOR_EACH_PIXEL (at, mark->box) {
        uint8_t *cell = grid_cell(&cover->lightness, at);
        if (*grid_cell(&mark->area, at) && lightness > *cell)
            *cell = lightness;
    }
}

static void reverse_from(GArray *marks, guint first)
{
    for (guint end = marks->len; first + 1 < end; first++, end--) {
        struct mark swapped = *marks_at(marks, first);
        *marks_at(marks, first) = *marks_at(marks, end - 1);
        *marks_at(marks, end - 1) = swapped;
    }
}

struct box marks_box(const GArray *marks)
{
    struct box box = BOX_NONE;
    for (guint i = 0; i < marks->len; i++)
        box = box_union(box, marks_at(marks, i)->box);
    return box;
}

void marks_cut_hidden(GArray *marks)
{
    struct cover cover = {.lightness = grid_create(marks_box(marks))};
    gsize count = 0;
    g_autofree struct mark *whole = g_array_steal(marks, &count);
    while (count-- > 0) {
        guint first = marks->len;
        cover.hiding_lightness =
            whole[count].points ? lightness_of(mark_tone(&whole[count]) - HIDING_CONTRAST) : 1;
        struct mark shown = mark_copy(&whole[count]);
        marks_add_parts(marks, &shown, shows, &cover);
        cover_add(&cover, &whole[count]);
        mark_finish(&whole[count]);
        reverse_from(marks, first);
    }
    reverse_from(marks, 0);
    grid_finish(&cover.lightness);
}
