#pragma once

#include <cairo.h>

/* Supplies the context when anyone in this process asks for one on a surface, or on one made similar to it.
 */
struct intercept {
    cairo_t *(*create_context)(void *data, cairo_surface_t *surface);
    void *data;
};

/* The intercept is borrowed. cairo_get_target() on a supplied context gives the surface asked for. */
void intercept_attach(cairo_surface_t *surface, struct intercept *intercept);

/* A context that really draws on the surface. */
cairo_t *intercept_bypass(cairo_surface_t *surface);
