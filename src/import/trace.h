#pragma once

#include "import/mark.h"
#include "import/page.h"

/* Draws the page and returns the marks that it makes. Logs why and returns NULL on failure. */
GArray *trace_page(const char *path, RsvgHandle *svg, const struct page *page);
