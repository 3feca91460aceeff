#include "import/page.h"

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

bool page_fit(struct page *page, RsvgHandle *svg, struct vec2 room_px)
{
    RsvgRectangle size = {0};
    bool scales_itself = stated_page(svg, &size);
    if (!scales_itself)
        size = page_of_ink(svg);
    double scale = fmin(room_px.x / size.width, room_px.y / size.height);
    *page =
        (struct page){{(float)(size.width * scale), (float)(size.height * scale)}, scales_itself ? 1 : scale};
    return scale > 0 && page->size_px.x >= 1 && page->size_px.y >= 1;
}
