#include "daemon/steward.h"

#include <stdlib.h>
#include <string.h>

#include "settings/file.h"
#include "settings/value.h"
#include "store/staged_file.h"

#define LAST_GOOD_NAME "last-good.conf"

static bool read_file(struct settings *settings, const char *path, struct problem *problem)
{
    settings_init(settings);
    return settings_read_file(settings, path, problem);
}

static bool are_equal(const struct settings *a, const struct settings *b)
{
    for (const struct setting *setting = settings_table; setting < settings_table + settings_count;
         setting++) {
        if (strcmp(setting_format(setting, a).text, setting_format(setting, b).text) != 0)
            return false;
    }
    return true;
}

static bool print_settings(FILE *stream, void *settings)
{
    fputs("# The last config file that was valid. The service writes this, so do not edit it.\n", stream);
    settings_print(settings, stream);
    return true;
}

/* With no such file they are the defaults. */
static void recall_last_good(struct settings *settings)
{
    read_file(settings, folder_path(FOLDER_STATE, LAST_GOOD_NAME).text, &(struct problem){0});
}

static void keep_as_last_good(struct settings *settings)
{
    struct settings kept;
    recall_last_good(&kept);
    if (are_equal(&kept, settings))
        return;
    struct problem problem;
    folder_make(FOLDER_STATE);
    if (!staged_file_write(folder_path(FOLDER_STATE, LAST_GOOD_NAME).text, print_settings, settings,
                           &problem))
        log_warning("%s", problem.text);
}

static void note_config_fault(struct steward *steward, const struct problem *problem)
{
    problem_describe(&steward->config_fault, "using the last good settings: %s", problem->text);
    log_error("%s", steward->config_fault.text);
}

bool steward_load(struct steward *steward, struct settings_source source, bool is_service)
{
    steward->source = source;
    struct problem problem;
    if (read_file(&steward->settings, source.config_path, &problem)) {
        keep_as_last_good(&steward->settings);
    } else if (is_service) {
        recall_last_good(&steward->settings);
        note_config_fault(steward, &problem);
    } else {
        log_error("%s", problem.text);
        return false;
    }
    source.override(source.context, &steward->settings);
    return true;
}

static bool adopt(struct steward *steward, const struct settings *settings, struct problem *problem)
{
    struct settings before = steward->settings;
    steward->settings = *settings;
    if (show_apply_settings(&steward->show))
        return true;
    steward->settings = before;
    return problem_refuse(problem, "the GPU cannot hold so large a picture or lattice");
}

bool steward_set(struct steward *steward, const char *key, const char *value, struct problem *problem)
{
    struct settings settings = steward->settings;
    return settings_set(&settings, key, value, problem) && adopt(steward, &settings, problem);
}

static bool adopt_file(struct steward *steward, struct problem *problem)
{
    struct settings from_file;
    if (!read_file(&from_file, steward->source.config_path, problem))
        return false;
    struct settings settings = from_file;
    steward->source.override(steward->source.context, &settings);
    if (!adopt(steward, &settings, problem))
        return false;
    keep_as_last_good(&from_file);
    return true;
}

bool steward_reload(struct steward *steward, struct problem *problem)
{
    if (!adopt_file(steward, problem)) {
        note_config_fault(steward, problem);
        return false;
    }
    steward->config_fault.text[0] = steward->show.size_fault.text[0] = '\0';
    steward->reload_count++;
    log_info("the settings were reloaded");
    return true;
}

bool steward_has_sheet(const struct steward *steward, struct problem *problem)
{
    const struct show *show = &steward->show;
    return show->easel.engine ||
           problem_refuse(problem, "the sheet is not up: %s", show->outlet.table.news.text);
}

bool steward_clear(struct steward *steward, struct problem *problem)
{
    if (!steward_has_sheet(steward, problem))
        return false;
    easel_clear(&steward->show.easel);
    show_request_frame(&steward->show);
    return true;
}

bool steward_print(struct steward *steward, struct problem *problem)
{
    if (steward->settings.exhibit.mode != MODE_BASIN)
        return problem_refuse(problem, "there is nothing to print unless exhibit.mode is basin");
    if (!steward_has_sheet(steward, problem))
        return false;
    easel_print(&steward->show.easel);
    show_request_frame(&steward->show);
    return true;
}

bool steward_play(struct steward *steward, struct score *score, struct problem *problem)
{
    if (!steward_has_sheet(steward, problem))
        return false;
    easel_play(&steward->show.easel, score);
    show_request_frame(&steward->show);
    return true;
}

struct complaints steward_complaints(const struct steward *steward)
{
    const struct show *show = &steward->show;
    const struct problem *problems[] = {
        &steward->config_fault, &steward->remote_fault,       &show->size_fault,
        &show->easel.gpu_fault, &show->saver.archive.failure, &show->saver.archive.finding,
        &show->courier.fault};
    struct complaints complaints = {0};
    _Static_assert(LENGTH(problems) == LENGTH(complaints.texts), "each has a place");
    for (size_t i = 0; i < LENGTH(problems); i++) {
        if (*problems[i]->text)
            complaints.texts[complaints.count++] = problems[i]->text;
    }
    return complaints;
}
