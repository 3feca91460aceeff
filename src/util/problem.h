#pragma once

#include <stdbool.h>

/* Why some input was refused, in words for its author. The caller chooses where they go. */
struct problem {
    char text[768];
};

/* The arguments may include the problem's present text, to put a file and line in front of it. */
void problem_describe(struct problem *problem, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define problem_refuse(...) (problem_describe(__VA_ARGS__), false)
