/*
 * librsvg only draws, and cairo has no way to list what was drawn. But cairo's observer surface calls us
 * after each operation, while the context still holds the path, the width and the paint.
 *
 * So every context draws on the one proof, whichever surface librsvg meant it for. That surface keeps the
 * marks instead, as its layer, and gets an opaque stand-in under each. For <g opacity="0.5"><path/></g>:
 *
 *     similar, context     a new layer
 *     stroke               a line joins that layer
 *     mask                 the stand-in arrives on the proof at alpha 0.5, clipped as the group is,
 *                          and the line moves to the page's layer at half its opacity
 */
#include "import/trace.h"

#include "import/hiding.h"
#include "import/intercept.h"
#include "import/outline.h"
#include "import/proof.h"
#include "util/log.h"

#define AREA_LIMIT_PAGES 300

/* What a pattern fill shows, since its tile is a layer too. */
#define STAND_IN_GREY 0.75

struct trace {
    struct proof proof;
    GArray *page;              /* the marks of the bottom layer */
    cairo_surface_t *finished; /* the layer whose context ended last */
};

struct layer {
    GArray *marks;
    struct box box; /* of the stand-ins */
};

/* One of librsvg's contexts. */
struct pen {
    struct trace *trace;
    cairo_t *cr; /* which owns the pen */
    cairo_surface_t *surface;
};

static const cairo_user_data_key_t key;

static void layer_destroy(void *data)
{
    struct layer *layer = data;
    g_array_unref(layer->marks);
    g_free(layer);
}

static struct layer *layer_of(cairo_surface_t *surface)
{
    return cairo_surface_get_user_data(surface, &key);
}

static void layer_attach(cairo_surface_t *surface)
{
    struct layer *layer = g_new(struct layer, 1);
    *layer = (struct layer){marks_create(), BOX_NONE};
    cairo_surface_set_user_data(surface, &key, layer, layer_destroy);
}

static bool is_over_limit(const struct trace *trace)
{
    return trace->proof.area_px > AREA_LIMIT_PAGES * box_area(trace->proof.box) ||
           trace->proof.point_count > POINT_LIMIT;
}

static void add_stand_in(struct pen *pen, struct box box)
{
    struct layer *layer = layer_of(pen->surface);
    if (layer->marks == pen->trace->page || box_area(box) == 0)
        return;
    box = box_grow(box, 2);
    layer->box = box_union(layer->box, box);
    cairo_t *cr = intercept_bypass(pen->surface);
    cairo_set_source_rgb(cr, STAND_IN_GREY, STAND_IN_GREY, STAND_IN_GREY);
    cairo_rectangle(cr, box.left, box.top, box.right - box.left, box.bottom - box.top);
    cairo_fill(cr);
    cairo_destroy(cr);
}

static void end_operation(struct pen *pen, struct box box)
{
    add_stand_in(pen, box);
    proof_wipe(&pen->trace->proof, box);
    /* An error sticks to a context, which ends the drawing. */
    if (is_over_limit(pen->trace))
        cairo_set_dash(pen->cr, (const double[]){-1}, 1, 0);
}

static void on_fill(cairo_surface_t *observer G_GNUC_UNUSED, cairo_surface_t *target G_GNUC_UNUSED,
                    void *data)
{
    struct pen *pen = data;
    end_operation(pen, proof_read_fill(&pen->trace->proof, pen->cr, layer_of(pen->surface)->marks));
}

static void on_stroke(cairo_surface_t *observer G_GNUC_UNUSED, cairo_surface_t *target G_GNUC_UNUSED,
                      void *data)
{
    struct pen *pen = data;
    end_operation(pen, proof_read_stroke(&pen->trace->proof, pen->cr, layer_of(pen->surface)->marks));
}

/* A masked group comes as a copy of its layer, in one of cairo's own groups. */
static void on_paint(cairo_surface_t *observer G_GNUC_UNUSED, cairo_surface_t *target G_GNUC_UNUSED,
                     void *data)
{
    struct pen *pen = data;
    struct trace *trace = pen->trace;
    cairo_surface_t *source = NULL;
    cairo_pattern_get_surface(cairo_get_source(pen->cr), &source);
    bool is_layer = source && layer_of(source);
    cairo_surface_t *group = is_layer ? source : trace->finished;
    if (group)
        proof_read_group(&trace->proof, pen->cr, layer_of(group)->marks, layer_of(pen->surface)->marks);
    end_operation(pen, is_layer ? layer_of(group)->box : trace->proof.box);
}

static void pen_destroy(void *data)
{
    struct pen *pen = data;
    cairo_surface_destroy(pen->trace->finished);
    pen->trace->finished = pen->surface;
    g_free(pen);
}

static cairo_t *create_context(void *data, cairo_surface_t *surface)
{
    struct trace *trace = data;
    if (!layer_of(surface))
        layer_attach(surface);
    cairo_surface_t *observer =
        cairo_surface_create_observer(trace->proof.image, CAIRO_SURFACE_OBSERVER_NORMAL);
    struct pen *pen = g_new(struct pen, 1);
    *pen = (struct pen){trace, cairo_create(observer), cairo_surface_reference(surface)};
    cairo_set_user_data(pen->cr, &key, pen, pen_destroy);
    cairo_surface_observer_add_fill_callback(observer, on_fill, pen);
    cairo_surface_observer_add_stroke_callback(observer, on_stroke, pen);
    cairo_surface_observer_add_paint_callback(observer, on_paint, pen);
    cairo_surface_observer_add_mask_callback(observer, on_paint, pen);
    cairo_surface_destroy(observer);
    return pen->cr;
}

/* Nothing here may move the origin: librsvg would move its layers against the page. */
static void draw(struct trace *trace, RsvgHandle *svg, const struct page *page, GError **error)
{
    struct intercept intercept = {create_context, trace};
    struct box box = trace->proof.box;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box.right, box.bottom);
    intercept_attach(surface, &intercept);

    cairo_t *cr = cairo_create(surface);
    trace->page = g_array_ref(layer_of(surface)->marks);
    cairo_scale(cr, page->scale, page->scale);
    RsvgRectangle viewport = {0, 0, page->size_px.x / page->scale, page->size_px.y / page->scale};
    rsvg_handle_render_document(svg, cr, &viewport, error);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    cairo_surface_destroy(trace->finished);
}

GArray *trace_page(const char *path, RsvgHandle *svg, const struct page *page)
{
    struct trace trace = {0};
    g_autoptr(GError) error = NULL;
    proof_init(&trace.proof, (int)ceilf(page->size_px.x), (int)ceilf(page->size_px.y));
    draw(&trace, svg, page, &error);
    proof_finish(&trace.proof);
    g_autoptr(GArray) marks = trace.page;
    if (trace.proof.point_count > POINT_LIMIT) {
        log_error("%s: too intricate: its lines have more than %d points", path, POINT_LIMIT);
    } else if (is_over_limit(&trace)) {
        log_error("%s: too intricate: its filled shapes span the page more than %d times", path,
                  AREA_LIMIT_PAGES);
    } else if (error) {
        log_error("%s: cannot be drawn: %s", path, error->message);
    } else {
        hiding_cut(marks);
        return g_steal_pointer(&marks);
    }
    return NULL;
}
