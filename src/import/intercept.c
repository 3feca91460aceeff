/*
 * librsvg makes contexts of its own for groups, and has no hook for them. The dynamic linker prefers the
 * program's symbols to a library's, so librsvg calls these three functions, and they call cairo's.
 *
 * cairo's script surface would need no such means. But in 1.16 it refuses to fill an L shape or a level line,
 * aborts on a large rectangle, and loses masks.
 */
#include "import/intercept.h"

#include <dlfcn.h>
#include <stddef.h>

#define ORIGINAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static const cairo_user_data_key_t key;

void intercept_attach(cairo_surface_t *surface, struct intercept *intercept)
{
    cairo_surface_set_user_data(surface, &key, intercept, NULL);
}

cairo_t *intercept_bypass(cairo_surface_t *surface)
{
    return ORIGINAL(cairo_create)(surface);
}

static void release_surface(void *surface)
{
    cairo_surface_destroy(surface);
}

cairo_t *cairo_create(cairo_surface_t *target)
{
    struct intercept *intercept = cairo_surface_get_user_data(target, &key);
    if (!intercept)
        return intercept_bypass(target);
    cairo_t *cr = intercept->create_context(intercept->data, target);
    cairo_set_user_data(cr, &key, cairo_surface_reference(target), release_surface);
    return cr;
}

cairo_surface_t *cairo_get_target(cairo_t *cr)
{
    cairo_surface_t *asked_for = cairo_get_user_data(cr, &key);
    return asked_for ? asked_for : ORIGINAL(cairo_get_target)(cr);
}

cairo_surface_t *cairo_surface_create_similar(cairo_surface_t *other, cairo_content_t content, int width,
                                              int height)
{
    cairo_surface_t *similar = ORIGINAL(cairo_surface_create_similar)(other, content, width, height);
    intercept_attach(similar, cairo_surface_get_user_data(other, &key));
    return similar;
}
