/*
 * librsvg only draws, and cairo has no way to list what was drawn. But its script interpreter lets us supply
 * the contexts that a script is played on, and its observer surface calls us after each operation, while the
 * context still holds the path, the width and the paint.
 *
 * So every context draws on the one proof, whichever surface the script meant it for. That surface keeps the
 * marks instead, as its layer, and gets an opaque stand-in under each. For <g opacity="0.5"><path/></g>:
 *
 *     similar, context     a new layer
 *     stroke               a line joins that layer
 *     mask                 the stand-in arrives on the proof at alpha 0.5, clipped as the group is,
 *                          and the line moves to the page's layer at half its opacity
 */
#include "import/trace.h"

#include <cairo-script-interpreter.h>
#include <string.h>

#include "import/proof.h"
#include "util/log.h"

/* Time and memory follow these two. */
#define AREA_LIMIT_PAGES 300
#define POINT_LIMIT 20000000

/* What a pattern fill shows, since its tile is a layer too. */
#define STAND_IN_GREY 0.75

struct trace {
    struct proof proof;
    GArray *page;          /* the marks of the first layer */
    cairo_surface_t *mask; /* the one just read from the script */
    size_t area_px, point_count;
};

struct layer {
    GArray *marks;
    struct box box; /* of the stand-ins */
};

/* A context in the script. */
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
    struct layer *layer = cairo_surface_get_user_data(surface, &key);
    if (!layer) {
        layer = g_new(struct layer, 1);
        *layer = (struct layer){marks_create(), BOX_NONE};
        cairo_surface_set_user_data(surface, &key, layer, layer_destroy);
    }
    return layer;
}

static bool is_over_limit(const struct trace *trace)
{
    return trace->area_px > AREA_LIMIT_PAGES * box_area(trace->proof.box) || trace->point_count > POINT_LIMIT;
}

static void add_stand_in(struct pen *pen, struct box box)
{
    struct layer *layer = layer_of(pen->surface);
    if (layer->marks == pen->trace->page || box_area(box) == 0)
        return;
    box = box_grow(box, 2);
    layer->box = box_union(layer->box, box);
    cairo_t *cr = cairo_create(pen->surface);
    cairo_set_source_rgb(cr, STAND_IN_GREY, STAND_IN_GREY, STAND_IN_GREY);
    cairo_rectangle(cr, box.left, box.top, box.right - box.left, box.bottom - box.top);
    cairo_fill(cr);
    cairo_destroy(cr);
}

static void end_operation(struct pen *pen, struct box box)
{
    add_stand_in(pen, box);
    proof_wipe(&pen->trace->proof, box);
    /* An error sticks to a context, so the rest of the script costs nothing. */
    if (is_over_limit(pen->trace))
        cairo_set_dash(pen->cr, (const double[]){-1}, 1, 0);
}

static void count_marks(struct trace *trace, const GArray *marks, guint first)
{
    for (guint i = first; i < marks->len; i++) {
        const struct mark *mark = marks_at(marks, i);
        if (mark->points)
            trace->point_count += mark->points->len;
        else
            trace->area_px += box_area(mark->area.box);
    }
}

static void on_fill(cairo_surface_t *observer G_GNUC_UNUSED, cairo_surface_t *target G_GNUC_UNUSED,
                    void *data)
{
    struct pen *pen = data;
    struct box box = proof_read_fill(&pen->trace->proof, pen->cr, layer_of(pen->surface)->marks);
    pen->trace->area_px += box_area(box);
    end_operation(pen, box);
}

static void on_stroke(cairo_surface_t *observer G_GNUC_UNUSED, cairo_surface_t *target G_GNUC_UNUSED,
                      void *data)
{
    struct pen *pen = data;
    GArray *marks = layer_of(pen->surface)->marks;
    guint first = marks->len;
    struct box box = proof_read_stroke(&pen->trace->proof, pen->cr, marks);
    count_marks(pen->trace, marks, first);
    end_operation(pen, box);
}

static void on_paint(cairo_surface_t *observer G_GNUC_UNUSED, cairo_surface_t *target G_GNUC_UNUSED,
                     void *data)
{
    struct pen *pen = data;
    cairo_surface_t *source = NULL;
    if (cairo_pattern_get_surface(cairo_get_source(pen->cr), &source) != CAIRO_STATUS_SUCCESS) {
        end_operation(pen, pen->trace->proof.box);
        return;
    }
    struct layer *group = layer_of(source);
    proof_read_group(&pen->trace->proof, pen->cr, group->marks, layer_of(pen->surface)->marks);
    end_operation(pen, group->box);
}

static void pen_destroy(void *data)
{
    struct pen *pen = data;
    cairo_surface_destroy(pen->surface);
    g_free(pen);
}

static cairo_t *create_context(void *data, cairo_surface_t *surface)
{
    struct trace *trace = data;
    if (!trace->page)
        trace->page = g_array_ref(layer_of(surface)->marks);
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

static cairo_surface_t *create_surface(void *data G_GNUC_UNUSED, cairo_content_t content G_GNUC_UNUSED,
                                       double width, double height, long id G_GNUC_UNUSED)
{
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width, (int)height);
}

/* The only pictures in the script are masks, which are black and differ in alpha alone. */
static cairo_surface_t *create_mask(void *data, cairo_format_t format, int width, int height,
                                    long id G_GNUC_UNUSED)
{
    struct trace *trace = data;
    trace->mask = cairo_image_surface_create(format, width, height);
    return trace->mask;
}

/* The interpreter inflates a picture with each pixel's bytes reversed, which leaves alpha in blue. */
static void mend_mask(cairo_surface_t *mask)
{
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(mask);
    int count =
        cairo_image_surface_get_stride(mask) / (int)sizeof *pixels * cairo_image_surface_get_height(mask);
    for (int i = 0; i < count; i++)
        pixels[i] |= pixels[i] << 24;
    cairo_surface_mark_dirty(mask);
}

static cairo_status_t play(struct trace *trace, const GByteArray *script)
{
    static const char picture_end[] = ">> image";
    cairo_script_interpreter_hooks_t hooks = {.closure = trace,
                                              .surface_create = create_surface,
                                              .context_create = create_context,
                                              .create_source_image = create_mask};
    cairo_script_interpreter_t *interpreter = cairo_script_interpreter_create();
    cairo_script_interpreter_install_hooks(interpreter, &hooks);
    const char *end = (const char *)script->data + script->len;
    for (const char *from = (const char *)script->data, *to; from < end && !is_over_limit(trace); from = to) {
        to = memmem(from, end - from, picture_end, strlen(picture_end));
        to = to ? to + strlen(picture_end) : end;
        if (cairo_script_interpreter_feed_string(interpreter, from, (int)(to - from)) != CAIRO_STATUS_SUCCESS)
            break;
        if (trace->mask)
            mend_mask(g_steal_pointer(&trace->mask));
    }
    return cairo_script_interpreter_destroy(interpreter);
}

GArray *trace_script(const char *path, const GByteArray *script, struct vec2 page_px)
{
    struct trace trace = {0};
    proof_init(&trace.proof, (int)ceilf(page_px.x), (int)ceilf(page_px.y));
    cairo_status_t status = play(&trace, script);
    proof_finish(&trace.proof);
    g_autoptr(GArray) marks = trace.page ? trace.page : marks_create();
    if (trace.point_count > POINT_LIMIT) {
        log_error("%s: too intricate: its lines have more than %d points", path, POINT_LIMIT);
    } else if (is_over_limit(&trace)) {
        log_error("%s: too intricate: its filled shapes span the page more than %d times", path,
                  AREA_LIMIT_PAGES);
    } else if (status != CAIRO_STATUS_SUCCESS) {
        log_error("%s: cannot be traced: %s", path, cairo_status_to_string(status));
    } else {
        marks_cut_hidden(marks);
        return g_steal_pointer(&marks);
    }
    return NULL;
}
