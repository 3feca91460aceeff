#pragma once

#include "input/score.h"

#define DRAWING_SIZE_LIMIT_MIB 16
#define DRAWING_TIME_LIMIT_MIN 30

/*
 * Reads the first picture in a stroke file: its contacts up to a `clear`, from time 0, with long pauses cut.
 * Some may be left down. The score starts zeroed, and needs finishing even on failure.
 */
bool drawing_read(struct score *score, const char *path, const struct settings *settings,
                  struct brush_spec brush, struct problem *problem);

/* Centres its own sheet on this one, as large as fits. If it names no sheet, its ink stands for one. */
void drawing_fit(struct score *score, struct vec2 sheet_mm);
