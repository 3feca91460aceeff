/*
 * A shape hides every shape under it, so that both keep their tones. Where a line is involved, only a plainly
 * lighter mark hides the other, and lines never hide lines: they look better whole than in pieces.
 */
#include "import/hiding.h"

#define PLAINLY_LIGHTER 0.1F

/* The lightest opaque marks above the one in hand: from 1 for black, and 0 where there is none. */
struct cover {
    struct grid shapes, lines;
    int hiding_lightness;
};

static int lightness_of(float tone)
{
    return 1 + (int)lroundf((1 - tone) * (UINT8_MAX - 1));
}

static bool line_shows(const void *context, struct vec2 point)
{
    const struct cover *cover = context;
    return grid_get(&cover->shapes, pixel_at(point)) < cover->hiding_lightness;
}

static bool shape_shows(const void *context, struct vec2 point)
{
    const struct cover *cover = context;
    struct pixel at = pixel_at(point);
    return !grid_get(&cover->shapes, at) && grid_get(&cover->lines, at) < cover->hiding_lightness;
}

static void lighten(struct grid *grid, struct pixel at, int lightness)
{
    *grid_cell(grid, at) = MAX(*grid_cell(grid, at), lightness);
}

static void add_line(struct grid *lines, const struct mark *line, int lightness)
{
    float radius_px = line->width_px / 2;
    for (guint i = 0; i < line->points->len; i += 1 + (guint)(radius_px / 3)) {
        struct vec2 centre = g_array_index(line->points, struct vec2, i);
        struct box box =
            box_overlap(box_grow(box_of_pixel(pixel_at(centre)), (int)radius_px + 1), lines->box);
        FOR_EACH_PIXEL (at, box) {
            if (vec2_distance(pixel_centre(at), centre) <= radius_px)
                lighten(lines, at, lightness);
        }
    }
}

static void cover_add(struct cover *cover, const struct mark *mark)
{
    int lightness = lightness_of(mark_tone(mark));
    if (mark_is_glaze(mark))
        return;
    if (!mark->points) {
        FOR_EACH_PIXEL (at, mark->box)
            lighten(&cover->shapes, at, *grid_cell(&mark->area, at) ? lightness : 0);
    } else if (mark_tone(mark) < 1 - PLAINLY_LIGHTER) {
        add_line(&cover->lines, mark, lightness);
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

void hiding_cut(GArray *marks)
{
    struct box box = marks_box(marks);
    struct cover cover = {.shapes = grid_create(box), .lines = grid_create(box)};
    gsize count = 0;
    g_autofree struct mark *whole = g_array_steal(marks, &count);
    while (count-- > 0) {
        guint first = marks->len;
        struct mark shown = mark_copy(&whole[count]);
        cover.hiding_lightness = lightness_of(mark_tone(&shown) - PLAINLY_LIGHTER);
        marks_add_parts(marks, &shown, shown.points ? line_shows : shape_shows, &cover);
        reverse_from(marks, first);
        cover_add(&cover, &whole[count]);
        mark_finish(&whole[count]);
    }
    reverse_from(marks, 0);
    grid_finish(&cover.shapes);
    grid_finish(&cover.lines);
}
