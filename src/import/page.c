#include "import/page.h"

#include <cairo-script.h>

#include "util/log.h"

#define SCRIPT_LIMIT_MIB 128

/* A drawing that states no size reaches as far as its ink. */
static RsvgRectangle page_of_ink(RsvgHandle *svg)
{
    RsvgRectangle ink = {0};
    rsvg_handle_get_geometry_for_layer(svg, NULL, &(RsvgRectangle){0, 0, 1000, 1000}, &ink, NULL, NULL);
    return (RsvgRectangle){0, 0, ink.x + ink.width, ink.y + ink.height};
}

/* False if the drawing states no size, and so will not scale itself to a viewport. */
static bool stated_page(RsvgHandle *svg, RsvgRectangle *page)
{
    gboolean has_view_box = false;
    rsvg_handle_set_dpi(svg, 96);
    if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &page->width, &page->height))
        return true;
    rsvg_handle_get_intrinsic_dimensions(svg, NULL, NULL, NULL, NULL, &has_view_box, page);
    return has_view_box;
}

static bool is_full(const GByteArray *script)
{
    return script->len > (guint)SCRIPT_LIMIT_MIB << 20;
}

static cairo_status_t append(void *script, const unsigned char *data, unsigned length)
{
    if (is_full(script))
        return CAIRO_STATUS_WRITE_ERROR;
    g_byte_array_append(script, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_t *create_recorder(GByteArray *script, struct vec2 size_px)
{
    cairo_device_t *device = cairo_script_create_for_stream(append, script);
    cairo_surface_t *surface =
        cairo_script_surface_create(device, CAIRO_CONTENT_COLOR_ALPHA, ceilf(size_px.x), ceilf(size_px.y));
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_device_destroy(device);
    return cr;
}

/* Nothing here may move the origin: librsvg would move its layers against the page. */
static GByteArray *record(const char *path, RsvgHandle *svg, struct vec2 size_px, double scale)
{
    g_autoptr(GByteArray) script = g_byte_array_new();
    g_autoptr(GError) error = NULL;
    cairo_t *cr = create_recorder(script, size_px);
    cairo_scale(cr, scale, scale);
    rsvg_handle_render_document(svg, cr, &(RsvgRectangle){0, 0, size_px.x / scale, size_px.y / scale},
                                &error);
    cairo_destroy(cr);

    if (is_full(script))
        log_error("%s: too intricate: its outlines take more than %d MiB", path, SCRIPT_LIMIT_MIB);
    else if (error)
        log_error("%s: cannot be drawn: %s", path, error->message);
    else
        return g_steal_pointer(&script);
    return NULL;
}

GByteArray *page_record(const char *path, RsvgHandle *svg, struct vec2 room_px, struct vec2 *size_px)
{
    RsvgRectangle page = {0};
    bool scales_itself = stated_page(svg, &page);
    if (!scales_itself)
        page = page_of_ink(svg);
    double scale = fmin(room_px.x / page.width, room_px.y / page.height);
    *size_px = (struct vec2){(float)(page.width * scale), (float)(page.height * scale)};
    if (scale > 0 && size_px->x >= 1 && size_px->y >= 1)
        return record(path, svg, *size_px, scales_itself ? 1 : scale);
    log_error("%s: nothing to paint: the page has no area", path);
    return NULL;
}
