#include "import/outline.h"

typedef void extents_function(cairo_t *cr, double *left, double *top, double *right, double *bottom);

static struct vec2 to_device(cairo_t *cr, double x, double y)
{
    cairo_user_to_device(cr, &x, &y);
    return (struct vec2){(float)x, (float)y};
}

static struct box box_of(cairo_t *cr, extents_function *extents)
{
    double x[2], y[2];
    extents(cr, &x[0], &y[0], &x[1], &y[1]);
    struct box box = BOX_NONE;
    for (int i = 0; i < 4; i++) {
        struct vec2 corner = to_device(cr, x[i / 2], y[i % 2]);
        corner =
            (struct vec2){clampf(corner.x, INT16_MIN, INT16_MAX), clampf(corner.y, INT16_MIN, INT16_MAX)};
        box = box_union(box, box_of_pixel(pixel_at(corner)));
    }
    return box;
}

/* A turned user space would loosen the box. */
static struct box upright_box_of(cairo_t *cr, extents_function *extents)
{
    cairo_save(cr);
    cairo_identity_matrix(cr);
    struct box box = box_of(cr, extents);
    cairo_restore(cr);
    return box;
}

struct box outline_clip_box(cairo_t *cr)
{
    struct box box = upright_box_of(cr, cairo_clip_extents);
    box.right--; /* clip extents are whole pixels already */
    box.bottom--;
    return box;
}

struct box outline_fill_box(cairo_t *cr)
{
    return box_overlap(upright_box_of(cr, cairo_fill_extents), outline_clip_box(cr));
}

struct box outline_stroke_box(cairo_t *cr)
{
    return box_overlap(box_grow(box_of(cr, cairo_stroke_extents), 1), outline_clip_box(cr));
}

/* Halves a segment down to a pixel, but only where it may cross the box. */
static void extend(GArray *points, struct vec2 to, struct box box)
{
    struct vec2 from = g_array_index(points, struct vec2, points->len - 1);
    struct box span = box_union(box_of_pixel(pixel_at(from)), box_of_pixel(pixel_at(to)));
    float length = vec2_distance(from, to);
    if (length > 1 && box_area(box_overlap(span, box_grow(box, 2))) > 0) {
        extend(points, vec2_mix(from, to, 0.5F), box);
        extend(points, to, box);
    } else if (length > 0) {
        g_array_append_val(points, to);
    }
}

/* Under a transform that stretches unevenly, width depends on direction. This is its mean along the line. */
static float width_of(cairo_t *cr, const GArray *points)
{
    cairo_matrix_t matrix;
    cairo_get_matrix(cr, &matrix);
    double area_scale = fabs(matrix.xx * matrix.yy - matrix.xy * matrix.yx);
    double device_length = 0, user_length = 0;
    for (guint i = 1; i < points->len; i++) {
        struct vec2 step =
            vec2_sub(g_array_index(points, struct vec2, i), g_array_index(points, struct vec2, i - 1));
        double x = step.x, y = step.y;
        device_length += hypot(x, y);
        cairo_device_to_user_distance(cr, &x, &y);
        user_length += hypot(x, y);
    }
    double scale = device_length > 0 ? area_scale * user_length / device_length : sqrt(area_scale);
    return (float)(scale * cairo_get_line_width(cr));
}

static GArray *begin_line(GArray *lines, struct vec2 start)
{
    struct mark line = {.points = g_array_new(false, false, sizeof(struct vec2))};
    g_array_append_val(line.points, start);
    g_array_append_val(lines, line);
    return line.points;
}

static void add_subpaths(GArray *lines, const cairo_path_t *path, struct box box, size_t *point_count)
{
    struct vec2 start = {0};
    GArray *points = NULL;
    for (int i = 0; i < path->num_data && *point_count <= POINT_LIMIT; i += path->data[i].header.length) {
        const cairo_path_data_t *data = &path->data[i];
        struct vec2 to = start;
        if (data->header.type != CAIRO_PATH_CLOSE_PATH)
            to = (struct vec2){(float)data[1].point.x, (float)data[1].point.y};
        if (data->header.type == CAIRO_PATH_MOVE_TO) {
            start = to;
            points = NULL;
        } else {
            points = points ? points : begin_line(lines, start);
            guint before = points->len;
            extend(points, to, box);
            *point_count += points->len - before;
        }
    }
    if (*point_count > POINT_LIMIT)
        g_array_set_size(lines, 0);
}

GArray *outline_lines(cairo_t *cr, struct box box, size_t *point_count)
{
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_set_tolerance(cr, 0.02);
    cairo_path_t *path = cairo_copy_path_flat(cr);
    cairo_restore(cr);

    GArray *lines = marks_create();
    add_subpaths(lines, path, box, point_count);
    cairo_path_destroy(path);
    for (guint i = 0; i < lines->len; i++)
        marks_at(lines, i)->width_px = width_of(cr, marks_at(lines, i)->points);
    return lines;
}
