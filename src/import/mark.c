#include "import/mark.h"

void mark_finish(struct mark *mark)
{
    g_clear_pointer(&mark->points, g_array_unref);
    grid_finish(&mark->area);
}

struct mark mark_copy(const struct mark *mark)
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

struct box marks_box(const GArray *marks)
{
    struct box box = BOX_NONE;
    for (guint i = 0; i < marks->len; i++)
        box = box_union(box, marks_at(marks, i)->box);
    return box;
}
