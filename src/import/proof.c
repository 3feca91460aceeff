#include "import/proof.h"

#include <string.h>

#include "import/hiding.h"
#include "import/outline.h"

/* cairo leaves no dependable trace of a line finer than this, so it is taken on trust. */
#define HAIRLINE_PX 0.15F
#define FAINTEST_ALPHA 3

void proof_init(struct proof *proof, int width_px, int height_px)
{
    proof->box = (struct box){0, 0, width_px, height_px};
    proof->pixels = g_new0(uint32_t, box_area(proof->box));
    proof->image = cairo_image_surface_create_for_data((unsigned char *)proof->pixels, CAIRO_FORMAT_ARGB32,
                                                       width_px, height_px, width_px * (int)sizeof(uint32_t));
}

void proof_finish(struct proof *proof)
{
    cairo_surface_destroy(proof->image);
    g_free(proof->pixels);
}

static uint32_t colour_at(const struct proof *proof, struct pixel at)
{
    return box_holds(proof->box, at) ? proof->pixels[at.y * proof->box.right + at.x] : 0;
}

/* The most opaque colour next to a pixel, which is the paint without its antialiasing. */
static uint32_t colour_near(const struct proof *proof, struct pixel at)
{
    uint32_t best = colour_at(proof, at);
    for (size_t n = 0; n < LENGTH(pixel_neighbours) && best >> 24 < UINT8_MAX; n++) {
        uint32_t colour = colour_at(proof, pixel_add(at, pixel_neighbours[n]));
        best = colour >> 24 > best >> 24 ? colour : best;
    }
    return best;
}

/* Half covered, or as covered as anything nearby: so a part thinner than a pixel is not lost. */
static bool is_inside(const void *proof, struct vec2 point)
{
    struct pixel at = pixel_at(point);
    uint32_t alpha = colour_at(proof, at) >> 24;
    return alpha >= FAINTEST_ALPHA && 2 * alpha >= colour_near(proof, at) >> 24;
}

static bool is_touched(const void *context, struct vec2 point)
{
    const struct proof *proof = context;
    if (!box_holds(proof->box, pixel_at(point)))
        return false;
    struct pixel corner = pixel_at(vec2_sub(point, (struct vec2){0.5F, 0.5F}));
    struct box block = {corner.x, corner.y, corner.x + 2, corner.y + 2};
    FOR_EACH_PIXEL (at, block) {
        if (colour_at(proof, at))
            return true;
    }
    return false;
}

static bool is_in_box(const void *box, struct vec2 point)
{
    return box_holds(*(const struct box *)box, pixel_at(point));
}

static float luma(double red, double green, double blue)
{
    return (float)(0.299 * red + 0.587 * green + 0.114 * blue);
}

struct paint_sum {
    double count, alpha, luma;
};

static void paint_sum_add(struct paint_sum *sum, uint32_t colour)
{
    sum->count += UINT8_MAX;
    sum->alpha += colour >> 24;
    sum->luma += luma(colour >> 16 & UINT8_MAX, colour >> 8 & UINT8_MAX, colour & UINT8_MAX);
}

static struct paint_sum paint_under(const struct proof *proof, const struct mark *mark)
{
    struct paint_sum sum = {0};
    if (mark->points) {
        for (guint i = 0; i < mark->points->len; i++)
            paint_sum_add(&sum, colour_near(proof, pixel_at(g_array_index(mark->points, struct vec2, i))));
        return sum;
    }
    FOR_EACH_PIXEL (at, mark->box) {
        if (*grid_cell(&mark->area, at))
            paint_sum_add(&sum, colour_near(proof, at));
    }
    return sum;
}

/* A plain colour is taken as it is; a gradient gives its mean under the mark. */
static void read_paint(const struct proof *proof, cairo_t *cr, struct mark *mark)
{
    double red, green, blue, alpha;
    if (cairo_pattern_get_rgba(cairo_get_source(cr), &red, &green, &blue, &alpha) == CAIRO_STATUS_SUCCESS) {
        mark->darkness = 1 - luma(red, green, blue);
        mark->opacity = (float)alpha;
        return;
    }
    struct paint_sum sum = paint_under(proof, mark);
    mark->darkness = clampf((float)(1 - sum.luma / sum.alpha), 0, 1);
    mark->opacity = (float)(sum.alpha / sum.count);
}

void proof_wipe(struct proof *proof, struct box box)
{
    box = box_overlap(box, proof->box);
    for (int y = box.top; y < box.bottom && box.left < box.right; y++)
        memset(&proof->pixels[y * proof->box.right + box.left], 0, (box.right - box.left) * sizeof(uint32_t));
}

static void read_area(struct proof *proof, cairo_t *cr, struct box box, GArray *marks)
{
    struct mark shape = {.box = box, .area = grid_create(box)};
    memset(shape.area.cells, 1, box_area(box));
    proof->area_px += box_area(box);
    guint index = marks->len;
    marks_add_parts(marks, &shape, is_inside, proof);
    if (marks->len > index)
        read_paint(proof, cr, marks_at(marks, index));
}

struct box proof_read_fill(struct proof *proof, cairo_t *cr, GArray *marks)
{
    struct box box = outline_fill_box(cr);
    read_area(proof, cr, box, marks);
    return box;
}

/* A dash is read from cap to cap, and the brush will add caps of its own. */
static void trim_dash(struct mark *dash)
{
    const struct vec2 *points = &g_array_index(dash->points, struct vec2, 0);
    guint last = dash->points->len - 1;
    guint cut = 0;
    while (2 * (cut + 1) <= last && vec2_distance(points[0], points[cut]) < dash->width_px / 2)
        cut++;
    g_array_set_size(dash->points, last + 1 - cut);
    g_array_remove_range(dash->points, 0, cut);
}

static void read_lines(struct proof *proof, cairo_t *cr, GArray *marks)
{
    struct box clip = outline_clip_box(cr);
    g_autoptr(GArray) lines = outline_lines(cr, clip, &proof->point_count);
    guint first = marks->len;
    for (guint i = 0; i < lines->len; i++) {
        struct mark *line = marks_at(lines, i);
        if (line->width_px < HAIRLINE_PX)
            marks_add_parts(marks, line, is_in_box, &clip);
        else
            marks_add_parts(marks, line, is_touched, proof);
    }
    for (guint i = first; i < marks->len; i++) {
        if (cairo_get_dash_count(cr) > 0)
            trim_dash(marks_at(marks, i));
        read_paint(proof, cr, marks_at(marks, i));
    }
}

/* A white line reserves the paper under it, and a line too broad for any brush is a band. */
static bool serves_as_shape(const struct proof *proof, const struct mark *line)
{
    return line->darkness < PAPER_TONE ||
           line->width_px > (float)MAX(proof->box.right, proof->box.bottom) / 3;
}

struct box proof_read_stroke(struct proof *proof, cairo_t *cr, GArray *marks)
{
    struct box box = outline_stroke_box(cr);
    guint first = marks->len;
    read_lines(proof, cr, marks);
    if (marks->len > first && serves_as_shape(proof, marks_at(marks, first))) {
        g_array_set_size(marks, first);
        read_area(proof, cr, box, marks);
    }
    return box;
}

void proof_read_group(struct proof *proof, cairo_t *cr, GArray *group, GArray *marks)
{
    guint first = marks->len;
    if (group->len > 1)
        hiding_cut(group);
    for (guint i = 0; i < group->len; i++)
        marks_add_parts(marks, marks_at(group, i), is_inside, proof);
    g_array_set_size(group, 0);
    for (guint i = first; i < marks->len; i++) {
        struct mark *mark = marks_at(marks, i);
        struct paint_sum sum = paint_under(proof, mark);
        mark->opacity *= (float)(sum.alpha / sum.count);
        mark->blends |= cairo_get_operator(cr) != CAIRO_OPERATOR_OVER;
    }
}
