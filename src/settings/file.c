#include "settings/file.h"

#include <errno.h>
#include <ini.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "settings/value.h"
#include "util/lines.h"
#include "util/text.h"

struct reading {
    struct lines lines;
    struct settings settings;
    struct problem *problem;
    bool unanswered; /* inih has been given a line that should set something, and has not called back */
    bool failed;
};

const char *settings_default_path(void)
{
    return MOYUN_CONFIG_PATH;
}

static bool fetch_line(struct reading *reading, char **line, int room)
{
    if (reading->unanswered)
        return problem_refuse(reading->problem, "expected '[section]' or 'key = value'");
    do {
        if (!lines_next(&reading->lines, line, reading->problem))
            return false;
    } while (*line && **line == ';');
    if (!*line)
        return true;
    if (strlen(*line) >= (size_t)room)
        return problem_refuse(reading->problem, "the line is longer than %d bytes", room - 1);
    reading->unanswered = **line != '[';
    if (reading->unanswered)
        return true;
    /* inih would drop whatever follows the bracket without a word. */
    const char *end = *line + strcspn(*line, "];");
    if (*end != ']' || !strchr(";#", end[1 + strspn(end + 1, " \t")]))
        return problem_refuse(reading->problem, "expected '[section]' on a line of its own");
    return true;
}

/* Feeding inih trimmed lines gives us their numbers, and stops it joining an indented one to the last. */
static char *feed_line(char *buffer, int room, void *context)
{
    struct reading *reading = context;
    char *line = NULL;
    reading->failed = reading->failed || !fetch_line(reading, &line, room);
    return reading->failed || !line ? NULL : memcpy(buffer, line, strlen(line) + 1);
}

static bool anchor_path(struct reading *reading, const struct setting *setting)
{
    const char *given = (const char *)&reading->settings + setting->offset;
    if (!*given || *given == '/')
        return true;
    char path[2 * PATH_MAX];
    char folder[PATH_MAX];
    snprintf(path, sizeof path, "%s", reading->lines.name);
    if (!realpath(dirname(path), folder))
        return problem_refuse(reading->problem, "cannot find this file's folder: %s", strerror(errno));
    snprintf(path, sizeof path, "%s/%s", folder, given);
    return setting_parse(setting, &reading->settings, path, reading->problem) ||
           problem_refuse(
               reading->problem,
               "a path from this file's folder would pass %zu bytes, or hold a quote or a comment mark: %s",
               (size_t)setting->size - 1, path);
}

static bool assign(struct reading *reading, const char *key, const char *value)
{
    const struct setting *setting = setting_find(key, reading->problem);
    return setting && setting_parse(setting, &reading->settings, value, reading->problem) &&
           (!setting->is_path || anchor_path(reading, setting));
}

static int take_value(void *context, const char *section, const char *name, const char *value)
{
    struct reading *reading = context;
    char heading[INI_MAX_LINE];
    char key[2 * INI_MAX_LINE];
    snprintf(heading, sizeof heading, "%s", section);
    snprintf(key, sizeof key, "%s.%s", text_trim(heading), name);
    bool is_whole_key = !*section || strchr(name, '.');
    reading->unanswered = false;
    reading->failed = !assign(reading, is_whole_key ? name : key, value);
    return !reading->failed;
}

bool settings_read_file(struct settings *settings, const char *path, struct problem *problem)
{
    const char *name = path ? path : settings_default_path();
    FILE *stream = fopen(name, "re");
    if (!stream && !path && errno == ENOENT)
        return true;
    if (!stream)
        return problem_refuse(problem, "cannot read %s: %s", name, strerror(errno));

    struct reading reading = {
        .lines = {.stream = stream, .name = name}, .settings = *settings, .problem = problem};
    ini_parse_stream(feed_line, &reading, take_value, &reading);
    fclose(stream);
    if (reading.failed)
        lines_locate(&reading.lines, problem);
    else
        *settings = reading.settings;
    return !reading.failed;
}

void settings_print(const struct settings *settings, FILE *stream)
{
    for (size_t i = 0; i < settings_count; i++) {
        const struct setting *setting = &settings_table[i];
        if (setting_opens_section(setting))
            fprintf(stream, "%s[%s]\n", i ? "\n" : "", setting_section(setting).text);
        fprintf(stream, "%s = %s\n", setting_name(setting), setting_format(setting, settings).text);
    }
}
