#include "daemon/request.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/report.h"
#include "settings/file.h"
#include "settings/value.h"

enum outcome { REFUSED, ANSWERED, WAITING };

static enum outcome answered_if(bool succeeded)
{
    return succeeded ? ANSWERED : REFUSED;
}

/* NULL beyond the last. */
static const char *word(const struct request *request, size_t index)
{
    return json_object_get_string(json_object_array_get_idx(request->asked.body, index));
}

static void tell(struct request *request, const char *name, const char *text)
{
    json_object_object_add(request->reply.body, name, message_text(text));
}

static enum outcome give_status(struct request *request)
{
    json_object_put(request->reply.body);
    request->reply.body = report_status(request->steward);
    return ANSWERED;
}

static enum outcome get_all(struct request *request)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return answered_if(problem_refuse(&request->problem, "out of memory"));
    settings_print(&request->steward->settings, stream);
    fclose(stream);
    text[size - 1] = '\0';
    tell(request, "value", text);
    free(text);
    return ANSWERED;
}

static enum outcome get(struct request *request)
{
    const struct setting *setting = setting_find(word(request, 1), &request->problem);
    if (setting)
        tell(request, "value", setting_format(setting, &request->steward->settings).text);
    return answered_if(setting);
}

static enum outcome set(struct request *request)
{
    return answered_if(steward_set(request->steward, word(request, 1), word(request, 2), &request->problem));
}

static enum outcome reload(struct request *request)
{
    return answered_if(steward_reload(request->steward, &request->problem));
}

static enum outcome print(struct request *request)
{
    return answered_if(steward_print(request->steward, &request->problem));
}

static enum outcome clear(struct request *request)
{
    return answered_if(steward_clear(request->steward, &request->problem));
}

static enum outcome save(struct request *request)
{
    struct saver *saver = &request->steward->show.saver;
    if (!saver->easel)
        return answered_if(steward_has_sheet(request->steward, &request->problem));
    if (!request->awaited_save)
        request->awaited_save = saver_save_now(saver);
    if (saver->saves_ended < request->awaited_save)
        return WAITING;
    request->problem = saver->archive.failure;
    return answered_if(!*request->problem.text);
}

static enum outcome give_picture(struct request *request)
{
    struct show *show = &request->steward->show;
    struct snapshot *snapshot = &show->snapshot;
    if (!request->has_snapshot && snapshot->phase == SNAPSHOT_NONE) {
        if (!steward_has_sheet(request->steward, &request->problem))
            return REFUSED;
        easel_flush(&show->easel);
        snapshot_begin(snapshot, &show->easel);
        request->has_snapshot = true;
    }
    if (!request->has_snapshot || snapshot->phase == SNAPSHOT_FETCHING)
        return WAITING;
    if (snapshot->phase == SNAPSHOT_FAILED)
        return answered_if(problem_refuse(&request->problem, "the GPU did not deliver the picture"));
    json_object_object_add(request->reply.body, "width", json_object_new_int(snapshot->size.width_px));
    json_object_object_add(request->reply.body, "height", json_object_new_int(snapshot->size.height_px));
    request->reply.file = fcntl(snapshot->file, F_DUPFD_CLOEXEC, 0);
    return ANSWERED;
}

static enum outcome play(struct request *request)
{
    if (request->asked.file == MESSAGE_NO_FILE)
        return answered_if(problem_refuse(&request->problem, "play needs an open file beside it"));
    if (!request->loader)
        request->loader = score_loader_start(request->asked.file, word(request, 1),
                                             &request->steward->settings, &request->problem);
    if (!request->loader || !score_loader_is_done(request->loader))
        return request->loader ? WAITING : REFUSED;
    struct score score;
    bool is_playing = score_loader_finish(request->loader, &score, &request->problem) &&
                      steward_play(request->steward, &score, &request->problem);
    request->loader = NULL;
    score_finish(&score);
    return answered_if(is_playing);
}

static enum outcome stop(struct request *request)
{
    return answered_if(steward_play(request->steward, &(struct score){0}, &request->problem));
}

static enum outcome switch_display(struct request *request)
{
    show_set_display_on(&request->steward->show, strcmp(word(request, 1), "on") == 0);
    return ANSWERED;
}

static enum outcome tell_calibration(struct request *request)
{
    struct calibration_status status = show_calibration(&request->steward->show);
    tell(request, "phase", calibration_phase_name(status.phase));
    tell(request, "news", status.news.text);
    return ANSWERED;
}

static enum outcome start_calibration(struct request *request)
{
    return show_start_calibration(&request->steward->show, &request->problem) ? tell_calibration(request)
                                                                              : REFUSED;
}

static enum outcome stop_calibration(struct request *request)
{
    show_stop_calibration(&request->steward->show);
    return tell_calibration(request);
}

#define ANY "*"

static const struct form {
    const char *words[4];
    enum outcome (*pursue)(struct request *request);
} forms[] = {
    {{"status"}, give_status},
    {{"get"}, get_all},
    {{"get", ANY}, get},
    {{"set", ANY, ANY}, set},
    {{"reload"}, reload},
    {{"clear"}, clear},
    {{"print"}, print},
    {{"save"}, save},
    {{"picture"}, give_picture},
    {{"play", ANY}, play},
    {{"stop"}, stop},
    {{"display", "on"}, switch_display},
    {{"display", "off"}, switch_display},
    {{"calibrate", "start"}, start_calibration},
    {{"calibrate", "status"}, tell_calibration},
    {{"calibrate", "stop"}, stop_calibration},
};

static bool is_word(json_object *value, const char *wanted)
{
    if (!json_object_is_type(value, json_type_string))
        return false;
    const char *text = json_object_get_string(value);
    return strlen(text) == (size_t)json_object_get_string_len(value) &&
           (strcmp(wanted, ANY) == 0 || strcmp(wanted, text) == 0);
}

static bool has_form(json_object *words, const struct form *form)
{
    size_t count = 0;
    for (; form->words[count]; count++) {
        if (!is_word(json_object_array_get_idx(words, count), form->words[count]))
            return false;
    }
    return json_object_array_length(words) == count;
}

static bool is_slow(const struct form *form)
{
    return form->pursue == save || form->pursue == give_picture || form->pursue == play;
}

static enum outcome dispatch(struct request *request, bool may_last)
{
    json_object *words = request->asked.body;
    if (!words)
        return REFUSED;
    for (size_t i = 0; i < LENGTH(forms) && json_object_is_type(words, json_type_array); i++) {
        if (!has_form(words, &forms[i]))
            continue;
        return may_last || !is_slow(&forms[i])
                   ? forms[i].pursue(request)
                   : answered_if(problem_refuse(&request->problem,
                                                "the daemon is busy with other requests; try again"));
    }
    problem_describe(&request->problem, "unknown request %.200s", json_object_to_json_string(words));
    return REFUSED;
}

bool request_pursue(struct request *request, bool may_last)
{
    enum outcome outcome = dispatch(request, may_last);
    if (outcome == REFUSED)
        tell(request, "error", request->problem.text);
    return outcome != WAITING;
}

void request_init(struct request *request, struct steward *steward, int socket)
{
    *request = (struct request){steward, .reply = {json_object_new_object(), MESSAGE_NO_FILE}};
    if (!message_receive(socket, &request->asked, &request->problem))
        message_finish(&request->asked);
}

void request_finish(struct request *request)
{
    if (request->has_snapshot)
        snapshot_finish(&request->steward->show.snapshot);
    score_loader_abandon(request->loader);
    message_finish(&request->asked);
    message_finish(&request->reply);
}
