#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "util/problem.h"

/* Both shorten the text in place and return where it now starts. */
char *text_trim(char *text);
char *text_unquote(char *text);

/* The bytes in each of the quotation marks around the text, or 0 if it has none. */
size_t text_quote_size(const char *text);

/* Letter case does not count, nor does the choice between '-', '_' and ' '. */
bool text_same_name(const char *a, const char *b);

/* How many slips of typing lie between two names. Only their first 64 bytes count. */
int text_distance(const char *a, const char *b);

/* The whole text as a finite decimal number. A long double holds years to the nanosecond. */
bool text_to_number(const char *text, long double *number);

/* The same within a range. A refusal calls the number by `name`. */
bool text_to_number_in(const char *name, const char *text, double low, double high, long double *number,
                       struct problem *problem);

/* What to add to the complaint about a text that is not a number; often nothing. */
const char *text_number_hint(const char *text);

/* "1920x1080" */
bool text_to_size(const char *text, int *width, int *height);

struct float_text {
    char text[24];
};

/* As few digits as read back to the very same float. */
struct float_text text_of_float(float value);
