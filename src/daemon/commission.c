#include "daemon/commission.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "painter/drawing.h"
#include "painter/painter.h"
#include "painter/portfolio.h"

static int is_numbered(const struct dirent *entry)
{
    return isdigit((unsigned char)entry->d_name[0]) && entry->d_name[strlen(entry->d_name) - 1] != '~';
}

static bool read_file(const struct commission *commission, const char *folder, const char *name,
                      struct score *score, struct problem *problem)
{
    char path[PATH_MAX + NAME_MAX + 2];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    score_finish(score);
    if (!drawing_read(score, path, &commission->settings, commission->brush, problem))
        return false;
    drawing_fit(score, commission->sheet_mm);
    return true;
}

/* Its SVG may lie beside it, with the same number. */
static bool read_drawing(const struct commission *commission, struct score *score, struct problem *problem)
{
    char folder[PATH_MAX];
    portfolio_folder(&commission->settings, folder);
    struct dirent **entries;
    int count = scandir(folder, &entries, is_numbered, versionsort);
    if (count < 0)
        return problem_refuse(problem, "cannot read the drawings in %s: %s", folder, strerror(errno));
    problem_describe(problem, "no name in %s begins with the number %u", folder, commission->number);
    bool is_read = false;
    for (int i = 0; i < count; i++) {
        if (!is_read && strtoull(entries[i]->d_name, NULL, 10) == commission->number)
            is_read = read_file(commission, folder, entries[i]->d_name, score, problem);
        free(entries[i]);
    }
    free(entries);
    return is_read;
}

bool commission_fulfil(const struct commission *commission, struct score *score, struct problem *problem)
{
    if (commission->subject == SUBJECT_DRAWINGS)
        return read_drawing(commission, score, problem);
    painter_compose_subject(commission->subject, commission->number, commission->sheet_mm, score_add_contact,
                            score);
    return true;
}
