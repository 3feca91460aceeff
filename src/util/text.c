#include "util/text.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/maths.h"

enum { NAME_LIMIT = 64, SIZE_DIGITS = 6 };

char *text_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text;
}

size_t text_quote_size(const char *text)
{
    /* Chinese keyboards and word processors type the curly ones. */
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {u8"“", u8"”"}, {u8"‘", u8"’"}};
    size_t length = strlen(text);
    for (size_t i = 0; i < LENGTH(quotes); i++) {
        size_t size = strlen(quotes[i][0]);
        if (length >= 2 * size && strncmp(text, quotes[i][0], size) == 0 &&
            strcmp(text + length - size, quotes[i][1]) == 0)
            return size > 1 && strstr(text + size, quotes[i][0]) ? 0 : size; /* “one” “two” */
    }
    return 0;
}

char *text_unquote(char *text)
{
    text = text_trim(text);
    size_t size = text_quote_size(text);
    text[strlen(text) - size] = '\0';
    return text_trim(text + size);
}

static int fold(char c)
{
    return c == '-' || c == ' ' ? '_' : tolower((unsigned char)c);
}

bool text_same_name(const char *a, const char *b)
{
    for (; *a && fold(*a) == fold(*b); a++)
        b++;
    return *a == *b;
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

int text_distance(const char *a, const char *b)
{
    int length = (int)strnlen(b, NAME_LIMIT);
    int row[NAME_LIMIT + 1] = {0};
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (int i = 0; i < NAME_LIMIT && a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (fold(a[i]) != fold(b[j - 1]));
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

bool text_to_number(const char *text, long double *number)
{
    char *end;
    *number = strtold(text, &end);
    bool decimal = !text[strspn(text, "0123456789+-.eE")];
    return decimal && end != text && !*end && isfinite(*number);
}

bool text_to_number_in(const char *name, const char *text, double low, double high, long double *number,
                       struct problem *problem)
{
    /* Compared as a double, so that "0.2" is not below 0.2. */
    if (text_to_number(text, number) && (double)*number >= low && (double)*number <= high)
        return true;
    return problem_refuse(problem, "%s cannot be '%.80s'; it takes a number from %.10g to %.10g%s", name,
                          text, low, high, text_number_hint(text));
}

const char *text_number_hint(const char *text)
{
    bool has_comma = strchr(text, ',') && strpbrk(text, "0123456789");
    return has_comma ? " (write numbers with a decimal point and no comma)" : "";
}

static const char *read_side(const char *text, int *side)
{
    text += strspn(text, " ");
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > SIZE_DIGITS)
        return NULL;
    *side = (int)strtol(text, NULL, 10);
    return text + digits + strspn(text + digits, " ");
}

bool text_to_size(const char *text, int *width, int *height)
{
    text = read_side(text, width);
    if (!text || fold(*text) != 'x')
        return false;
    text = read_side(text + 1, height);
    return text && !*text;
}

struct float_text text_of_float(float value)
{
    struct float_text out;
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(out.text, sizeof out.text, "%.*g", digits, value);
        if ((float)strtold(out.text, NULL) == value)
            break;
    }
    return out;
}
