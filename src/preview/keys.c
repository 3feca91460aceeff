#include "preview/keys.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "daemon/score_loader.h"
#include "painter/painter.h"
#include "settings/value.h"
#include "store/folder.h"
#include "store/png_file.h"
#include "util/alloc.h"

static struct path unused_name(const char *ending)
{
    struct path name;
    int number = 0;
    do
        snprintf(name.text, sizeof name.text, "moyun-%03d.%s", ++number, ending);
    while (access(name.text, F_OK) == 0);
    return name;
}

static void complain_of_file(struct preview *preview, const char *name)
{
    struct problem problem;
    problem_describe(&problem, "cannot write %s in the folder that the preview was started in", name);
    preview_complain(preview, problem.text);
}

static bool write_picture(struct easel *easel, struct staged_file *file)
{
    struct gpu_canvas canvas;
    if (!gpu_canvas_init(&canvas, easel->picture.width_px, easel->picture.height_px))
        return false;
    uint8_t *rgba = alloc_zeroed((size_t)canvas.width * canvas.height, 4);
    engine_present(easel->engine, &(struct output){.framebuffer = canvas.framebuffer,
                                                   .width_px = canvas.width,
                                                   .height_px = canvas.height});
    gpu_canvas_read(&canvas, rgba);
    bool is_written = png_file_write(file, &(struct image){canvas.width, canvas.height, rgba});
    free(rgba);
    gpu_canvas_finish(&canvas);
    return is_written;
}

static void save(struct preview *preview)
{
    struct path name = unused_name("png");
    struct staged_file file;
    if (staged_file_open(&file, name.text) && write_picture(&preview->easel, &file) &&
        staged_file_commit(&file))
        preview_tell(preview, "saved %s", name.text);
    else
        complain_of_file(preview, name.text);
    staged_file_discard(&file);
}

/* Only a recording that starts with the sheet replays what was seen. */
static void toggle_recording(struct preview *preview)
{
    if (preview->easel.recording) {
        preview_stop_recording(preview);
        return;
    }
    struct path name = unused_name("strokes");
    if (access(".", W_OK) == 0)
        preview_take_fresh_sheet(preview, name.text);
    if (preview->easel.recording)
        preview_tell(preview, "recording to %s", name.text);
    else
        complain_of_file(preview, name.text);
}

static void take_next_choice(struct preview *preview, const char *key)
{
    struct problem problem;
    struct settings settings = preview->settings;
    const struct setting *setting = setting_find(key, &problem);
    const char *const *choice = setting->choices;
    while (strcmp(*choice, setting_format(setting, &settings).text) != 0)
        choice++;
    const char *next = choice[1] ? choice[1] : setting->choices[0];
    setting_parse(setting, &settings, next, &problem);
    preview_tell(preview, "%s = %s", key, next);
    preview_change_settings(preview, &settings);
}

static bool read_score(struct score *score, const char *path, const struct settings *settings,
                       struct problem *problem)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); /* a pipe is refused, not waited for */
    if (file < 0)
        return problem_refuse(problem, "cannot read %s: %s", path, strerror(errno));
    struct score_loader *loader = score_loader_start(file, path, settings, problem);
    close(file);
    return loader && score_loader_finish(loader, score, problem);
}

bool keys_draw(struct preview *preview)
{
    struct score score = {0};
    struct problem problem;
    if (preview->options->operand_count == 0) {
        painter_compose_subject(painter_subject(&preview->settings), preview->settings.paper.seed,
                                preview->easel.placement.sheet_mm, score_add_contact, &score);
    } else if (!read_score(&score, preview->options->operands[0], &preview->settings, &problem)) {
        score_finish(&score);
        preview_complain(preview, problem.text);
        return false;
    }
    easel_clear(&preview->easel);
    easel_play(&preview->easel, &score);
    preview_tell(preview, "drawing %s",
                 preview->options->operand_count ? preview->options->operands[0] : "the demo");
    return true;
}

void keys_obey(struct preview *preview, SDL_Keycode key)
{
    if (key == SDLK_c)
        easel_clear(&preview->easel);
    else if (key == SDLK_d)
        keys_draw(preview);
    else if (key == SDLK_s)
        save(preview);
    else if (key == SDLK_r)
        toggle_recording(preview);
    else if (key == SDLK_p)
        take_next_choice(preview, "paper.kind");
    else if (key == SDLK_v)
        take_next_choice(preview, "debug.view");
    else if (key == SDLK_f)
        window_toggle_full_screen(&preview->window);
    else if (key == SDLK_q || key == SDLK_ESCAPE)
        preview->is_over = true;
}
