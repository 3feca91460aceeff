#include "painter/portfolio.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "painter/drawing.h"
#include "settings/file.h"
#include "util/alloc.h"
#include "util/log.h"

void portfolio_finish(struct portfolio *portfolio)
{
    free(portfolio->complaints);
}

/* FNV-1a */
static uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3U;
    return hash;
}

static bool has_complained(const struct portfolio *portfolio, uint64_t hash)
{
    for (size_t i = 0; i < portfolio->complaint_count; i++) {
        if (portfolio->complaints[i] == hash)
            return true;
    }
    return false;
}

static void complain_once(struct portfolio *portfolio, const struct problem *problem)
{
    uint64_t hash = hash_text(0xcbf29ce484222325U, problem->text);
    if (has_complained(portfolio, hash))
        return;
    portfolio->complaints = alloc_resize(portfolio->complaints, portfolio->complaint_count + 1, sizeof hash);
    portfolio->complaints[portfolio->complaint_count++] = hash;
    log_warning("%s", problem->text);
}

/* Editors and file managers leave the others behind. */
static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && entry->d_name[strlen(entry->d_name) - 1] != '~';
}

static bool try_file(struct portfolio *portfolio, const char *folder, const char *name,
                     const struct settings *settings, struct score *score)
{
    char path[PATH_MAX + NAME_MAX + 2];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return false;
    struct problem problem;
    if (drawing_read(score, path, settings, portfolio->brush, &problem)) {
        drawing_fit(score, portfolio->sheet_mm);
        snprintf(portfolio->last_name, sizeof portfolio->last_name, "%s", name);
        return true;
    }
    score_finish(score);
    problem_describe(&problem, "skipping a drawing: %s", problem.text);
    complain_once(portfolio, &problem);
    return false;
}

static bool try_folder(struct portfolio *portfolio, const char *folder, const struct settings *settings,
                       struct score *score, struct problem *problem)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, versionsort);
    if (count < 0)
        return problem_refuse(problem, "cannot read the drawings in %s: %s", folder, strerror(errno));
    int first = 0;
    while (first < count && strverscmp(entries[first]->d_name, portfolio->last_name) <= 0)
        first++;
    bool is_read = false;
    for (int i = 0; i < count && !is_read; i++)
        is_read = try_file(portfolio, folder, entries[(first + i) % count]->d_name, settings, score);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return is_read || problem_refuse(problem, "%s holds no drawing that can be painted", folder);
}

void portfolio_folder(const struct settings *settings, char folder[PATH_MAX])
{
    const char *config = settings_default_path();
    if (settings->attract.folder[0])
        snprintf(folder, PATH_MAX, "%s", settings->attract.folder);
    else
        snprintf(folder, PATH_MAX, "%.*s/drawings", (int)(strrchr(config, '/') - config), config);
}

bool portfolio_read_next(struct portfolio *portfolio, const struct settings *settings, struct score *score)
{
    char folder[PATH_MAX];
    portfolio_folder(settings, folder);
    bool is_named = settings->attract.folder[0];
    struct problem problem;
    if (try_folder(portfolio, folder, settings, score, &problem))
        return true;
    if (is_named || settings->attract.subject == SUBJECT_DRAWINGS)
        complain_once(portfolio, &problem);
    return false;
}
