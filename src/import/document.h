#pragma once

#include <librsvg/rsvg.h>
#include <stdbool.h>

/*
 * Reads an SVG file, plain or gzipped, and nothing that it names. What cannot be painted is taken out and
 * reported. Logs why and returns NULL on failure.
 */
RsvgHandle *document_load(const char *path, bool *is_kanjivg);
