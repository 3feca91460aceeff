#pragma once

#include "basin/pass.h"
#include "sim/sheet.h"

/* Lays floating ink on the paper. */
struct printer {
    GLuint stain_program, wet_program;
};

/* Logs why it fails. Finish it either way. */
bool printer_init(struct printer *printer);
void printer_finish(struct printer *printer);

void printer_print(const struct printer *printer, const struct gpu_texture *ink, struct sheet *sheet);
