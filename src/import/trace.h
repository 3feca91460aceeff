#pragma once

#include "import/mark.h"

/* Plays a cairo script and returns the marks that it makes. Logs why and returns NULL on failure. */
GArray *trace_script(const char *path, const GByteArray *script, struct vec2 page_px);
