#include "daemon/commission.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "painter/drawing.h"
#include "painter/painter.h"
#include "painter/portfolio.h"
#include "util/alloc.h"
#include "util/job.h"

struct commission {
    struct job job;
    struct commission_brief brief;
    struct score score;
    struct problem problem;
    bool succeeded;
};

static int is_numbered(const struct dirent *entry)
{
    return isdigit((unsigned char)entry->d_name[0]) && entry->d_name[strlen(entry->d_name) - 1] != '~';
}

static bool read_file(struct commission *commission, const char *folder, const char *name)
{
    const struct commission_brief *brief = &commission->brief;
    char path[PATH_MAX + NAME_MAX + 2];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    score_finish(&commission->score);
    if (!drawing_read(&commission->score, path, &brief->settings, brief->brush, &commission->problem))
        return false;
    drawing_fit(&commission->score, brief->sheet_mm);
    return true;
}

/* Its SVG may lie beside it, with the same number. */
static bool read_drawing(struct commission *commission)
{
    char folder[PATH_MAX];
    portfolio_folder(&commission->brief.settings, folder);
    struct dirent **entries;
    int count = scandir(folder, &entries, is_numbered, versionsort);
    if (count < 0)
        return problem_refuse(&commission->problem, "cannot read the drawings in %s: %s", folder,
                              strerror(errno));
    uint32_t number = commission->brief.number;
    problem_describe(&commission->problem, "no name in %s begins with the number %u", folder, number);
    bool is_read = false;
    for (int i = 0; i < count; i++) {
        if (!is_read && strtoull(entries[i]->d_name, NULL, 10) == number)
            is_read = read_file(commission, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return is_read;
}

static void work(void *context)
{
    struct commission *commission = context;
    const struct commission_brief *brief = &commission->brief;
    if (brief->subject != SUBJECT_DRAWINGS)
        painter_compose_subject(brief->subject, brief->number, brief->sheet_mm, score_add_contact,
                                &commission->score);
    commission->succeeded = brief->subject != SUBJECT_DRAWINGS || read_drawing(commission);
}

struct commission *commission_start(const struct commission_brief *brief)
{
    struct commission *commission = alloc_zeroed(1, sizeof *commission);
    commission->brief = *brief;
    job_start(&commission->job, work, commission);
    return commission;
}

bool commission_is_done(const struct commission *commission)
{
    return !job_is_running(&commission->job);
}

bool commission_finish(struct commission *commission, struct score *score, struct problem *problem)
{
    job_wait(&commission->job);
    bool succeeded = commission->succeeded;
    *score = commission->score;
    *problem = commission->problem;
    free(commission);
    return succeeded;
}
