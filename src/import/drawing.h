#pragma once

#include "import/mark.h"

/* An SVG file as marks that a brush can make, centred on a sheet. */
struct drawing {
    GArray *marks;         /* at least one */
    struct vec2 origin_mm; /* of the page */
    float pixel_mm;
    bool is_kanjivg;
};

/* Logs why it fails, and then leaves nothing to finish. */
bool drawing_load(struct drawing *drawing, const char *path, struct vec2 sheet_mm);
void drawing_finish(struct drawing *drawing);
