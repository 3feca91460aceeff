#pragma once

#include "input/score.h"

#define DRAWING_SIZE_LIMIT_MIB 16
#define DRAWING_TIME_LIMIT_MIN 30

/*
 * The first takes over a descriptor, refuses all but a plain stroke file of a bearable size, and lays its
 * look over `settings`. If that succeeds, the second must follow. Its `brush` is for a file that names none.
 */
bool drawing_open(struct stroke_reader *reader, int file, const char *name, struct settings *settings,
                  struct problem *problem);
bool drawing_read_rest(struct score *score, struct stroke_reader *reader, struct brush_spec brush,
                       struct problem *problem);

/*
 * Reads the first picture in a stroke file: its contacts up to a `clear`, from time 0, with long pauses cut.
 * Some may be left down. The score starts zeroed, and needs finishing even on failure.
 */
bool drawing_read(struct score *score, const char *path, const struct settings *settings,
                  struct brush_spec brush, struct problem *problem);

/* The part of a score's plane that is to be shown. */
struct page {
    struct vec2 centre_mm, size_mm;
};

static inline struct page page_of_sheet(struct vec2 sheet_mm)
{
    return (struct page){vec2_scale(sheet_mm, 0.5F), sheet_mm};
}

/* Moves it as if the page were centred on this sheet, as large as fits. */
void drawing_place(struct contact *contact, struct page page, struct vec2 sheet_mm);

/* Places all of it. Its page is its own sheet, or if it names none, its ink. */
void drawing_fit(struct score *score, struct vec2 sheet_mm);
