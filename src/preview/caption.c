#include "preview/caption.h"

#include <pango/pangocairo.h>

#define MARGIN_X 10
#define MARGIN_Y 5

static PangoLayout *lay_out(PangoFontMap *fonts, const char *text, int width_px, float scale)
{
    PangoContext *context = pango_font_map_create_context(fonts);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    PangoFontDescription *font = pango_font_description_from_string("sans");
    pango_font_description_set_absolute_size(font, 13 * scale * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(layout, pango_units_from_double((float)width_px - 2 * MARGIN_X * scale));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_text(layout, valid, -1);
    return layout;
}

/* Cairo's bytes are blue first and GL's red first, so an error's red is given as blue. */
static void paint(const struct gpu_canvas *canvas, PangoLayout *layout, bool is_error, float scale)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, canvas->width, canvas->height);
    cairo_t *cr = cairo_create(surface);
    cairo_set_source_rgb(cr, 0.15, 0.15, is_error ? 0.62 : 0.15);
    cairo_paint(cr);
    cairo_set_source_rgb(cr, 0.94, 0.94, 0.94);
    cairo_move_to(cr, MARGIN_X * scale, MARGIN_Y * scale);
    pango_cairo_show_layout(cr, layout);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    gpu_texture_write(&canvas->texture, cairo_image_surface_get_data(surface));
    cairo_surface_destroy(surface);
}

static void typeset(struct caption *caption, struct extent window, float scale)
{
    PangoLayout *layout =
        lay_out(pango_cairo_font_map_get_default(), caption->shown.text, window.width_px, scale);
    int text_px;
    pango_layout_get_pixel_size(layout, NULL, &text_px);
    float height_px = fmaxf(CAPTION_HEIGHT * scale, (float)text_px + 2 * MARGIN_Y * scale);
    gpu_canvas_finish(&caption->canvas);
    if (gpu_canvas_init(&caption->canvas, window.width_px, (int)ceilf(height_px)))
        paint(&caption->canvas, layout, caption->shown.is_error, scale);
    g_object_unref(layout);
}

void caption_finish(struct caption *caption)
{
    if (caption->canvas.framebuffer)
        gpu_canvas_finish(&caption->canvas);
    pango_cairo_font_map_set_default(NULL);
}

void caption_draw(struct caption *caption, const struct caption_text *words, struct extent window,
                  float scale)
{
    const struct gpu_canvas *canvas = &caption->canvas;
    if (strcmp(words->text, caption->shown.text) != 0 || canvas->width != window.width_px) {
        caption->shown = *words;
        typeset(caption, window, scale);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, canvas->width, canvas->height, 0, window.height_px, canvas->width,
                      window.height_px - canvas->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
