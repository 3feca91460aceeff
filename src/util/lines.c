#include "util/lines.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "util/maths.h"
#include "util/text.h"

/* More than a file system loses in a power cut; it keeps an endless stream of zeros from hanging us. */
enum { ZERO_TAIL_LIMIT = 16 << 20 };

static int next_byte(struct lines *lines)
{
    int c = getc(lines->stream);
    if (c == '\n' && lines->after_cr)
        c = getc(lines->stream);
    lines->after_cr = c == '\r';
    return lines->after_cr ? '\n' : c;
}

static bool only_zeros_remain(struct lines *lines)
{
    int c = 0;
    for (int count = 0; c == 0 && count < ZERO_TAIL_LIMIT; count++)
        c = getc(lines->stream);
    return c == EOF;
}

static bool read_line(struct lines *lines, struct problem *problem)
{
    size_t length = 0;
    int c;
    while ((c = next_byte(lines)) > 0 && c != '\n') {
        if (length == LINES_LENGTH_LIMIT)
            return problem_refuse(problem, "the line is longer than %d bytes", LINES_LENGTH_LIMIT);
        lines->buffer[length++] = (char)c;
    }
    lines->buffer[length] = '\0';
    lines->unfinished = c != '\n';
    if (ferror(lines->stream))
        return problem_refuse(problem, "cannot read: %s", strerror(errno));
    if (c == 0 && !(lines->may_be_torn && only_zeros_remain(lines)))
        return problem_refuse(problem, "this is UTF-16, damaged or not text at all; save it as UTF-8");
    return true;
}

/* The byte order mark, the no-break space of pasted text, and the wide space of Chinese keyboards. */
static void blank_invisibles(char *line)
{
    static const char *const invisibles[] = {u8"\uFEFF", u8"\u00A0", u8"\u3000"};
    for (size_t i = 0; i < LENGTH(invisibles); i++) {
        for (char *found = line; (found = strstr(found, invisibles[i]));)
            memset(found, ' ', strlen(invisibles[i]));
    }
}

static char *content_of(char *line)
{
    blank_invisibles(line);
    for (char *c = line; *c; c++) {
        if (*c == '#' && (c == line || isspace((unsigned char)c[-1]))) {
            *c = '\0';
            break;
        }
    }
    return text_trim(line);
}

bool lines_next(struct lines *lines, char **line, struct problem *problem)
{
    *line = NULL;
    while (!*line && !lines->unfinished) {
        lines->number++;
        if (!read_line(lines, problem))
            return false;
        char *content = content_of(lines->buffer);
        *line = *content ? content : NULL;
    }
    return true;
}

void lines_locate(const struct lines *lines, struct problem *problem)
{
    problem_describe(problem, "%s:%ld: %s", lines->name, lines->number, problem->text);
}
