#pragma once

#include <GLES3/gl31.h>

#include "shaders/sources.h"

/* `defines` is a run of #define lines. Both log the driver's complaint and return 0 on failure. */
GLuint gpu_program_compute(const struct shader_source *source, const char *defines);
GLuint gpu_program_draw(const struct shader_source *vertex, const struct shader_source *fragment);

/* Lets later passes see what earlier ones stored. */
void gpu_barrier(void);
