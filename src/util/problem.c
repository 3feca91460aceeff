#include "util/problem.h"

#include <stdarg.h>
#include <stdio.h>

void problem_describe(struct problem *problem, const char *format, ...)
{
    struct problem described;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(described.text, sizeof described.text, format, arguments);
    va_end(arguments);
    *problem = described;
}
