#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/studio.h"
#include "painter/painter.h"
#include "util/log.h"
#include "util/text.h"

enum { USUAL_FPS = 30, FPS_LIMIT = 240, VIDEO_LIMIT_S = 3600 };

static const char help[] =
    "Usage: moyun render [STROKES] -o OUT [--size WxH] [--at SECONDS] [--fps N]\n"
    "Paints a stroke file (- for standard input), or without one the demo. It needs no screen.\n\n"
    "  -o, --output OUT         a .png picture, a .y4m video, or - for video on standard output\n"
    "  --size WxH               in pixels; otherwise as the stroke file says, or 1920x1080\n"
    "  --at SECONDS             stop at this time; otherwise when the sheet is dry\n"
    "  --fps N                  frames a second in a video; otherwise 30\n";

struct request {
    struct options options;
    const char *path;
    bool is_video;
    struct extent size; /* zero chooses */
    int64_t until_ns;
    int frames_per_s;
};

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && text_same_name(dot, ending);
}

static bool take_path(struct request *request, struct problem *problem)
{
    if (!request->path)
        return problem_refuse(problem, "say where the result goes, as in -o picture.png");
    bool is_stdout = strcmp(request->path, "-") == 0;
    if (is_stdout && isatty(STDOUT_FILENO))
        return problem_refuse(problem, "-o - writes video; pipe it into a player or an encoder");
    request->is_video = is_stdout || has_ending(request->path, ".y4m");
    return request->is_video || has_ending(request->path, ".png") ||
           problem_refuse(problem, "-o takes a name that ends in .png or .y4m, or -, not '%s'",
                          request->path);
}

static bool take_size(struct request *request, const char *text, struct problem *problem)
{
    return !text ||
           stroke_parse_picture("--size", text, &request->size.width_px, &request->size.height_px, problem);
}

static bool take_time(struct request *request, const char *text, struct problem *problem)
{
    request->until_ns = STUDIO_UNTIL_DRY;
    if (!text)
        return true;
    long double time_s;
    if (!text_to_number_in("--at", text, 0, request->is_video ? VIDEO_LIMIT_S : STROKE_TIME_LIMIT_S, &time_s,
                           problem))
        return false;
    request->until_ns = llroundl(time_s * NS_PER_S);
    return true;
}

static bool take_rate(struct request *request, const char *text, struct problem *problem)
{
    long double rate = USUAL_FPS;
    if (text && !request->is_video)
        return problem_refuse(problem, "--fps is for video, and %s is a picture", request->path);
    if (text && !text_to_number_in("--fps", text, 1, FPS_LIMIT, &rate, problem))
        return false;
    request->frames_per_s = (int)rate;
    return request->frames_per_s == rate ||
           problem_refuse(problem, "--fps takes a whole number, not %s", text);
}

static bool parse_request(struct request *request, int argc, char **argv)
{
    const char *size = NULL;
    const char *at = NULL;
    const char *fps = NULL;
    const struct option_spec own[] = {{.name = "output", .letter = 'o', .value = &request->path},
                                      {.name = "size", .value = &size},
                                      {.name = "at", .value = &at},
                                      {.name = "fps", .value = &fps},
                                      {0}};
    const struct command_spec command = {"moyun render", help, own, .operand_limit = 1};
    if (!options_parse(&request->options, &command, argc, argv))
        return false;
    struct problem problem;
    if (take_path(request, &problem) && take_size(request, size, &problem) &&
        take_time(request, at, &problem) && take_rate(request, fps, &problem))
        return true;
    request->options.exit_code = options_misuse(&request->options, "%s", problem.text);
    return false;
}

static bool read_strokes(struct score *score, FILE *stream, const char *name, const struct options *options,
                         struct settings *settings, struct problem *problem)
{
    struct stroke_reader reader;
    if (!stroke_reader_init(&reader, stream, name, settings, problem))
        return false;
    options_override(options, settings);
    reader.brush = engine_default_brush(settings);
    if (!score_read(score, &reader, problem))
        return false;
    if (reader.was_cut_short)
        log_warning("%s ends in the middle of a stroke or a line; painting what is there", name);
    return true;
}

static bool load_strokes(struct score *score, const struct options *options, struct settings *settings,
                         struct problem *problem)
{
    const char *path = options->operands[0];
    if (strcmp(path, "-") == 0)
        return read_strokes(score, stdin, "standard input", options, settings, problem);
    FILE *stream = fopen(path, "re");
    if (!stream)
        return problem_refuse(problem, "cannot read %s: %s", path, strerror(errno));
    bool loaded = read_strokes(score, stream, path, options, settings, problem);
    fclose(stream);
    return loaded;
}

/* The config file's display section is about the screen: a portrait wall's pictures should be upright. */
static bool load_settings(const struct options *options, struct settings *settings)
{
    if (!options_load_settings(options, settings))
        return false;
    settings->display = (struct display_settings){0};
    options_override(options, settings);
    return true;
}

static bool paint(const struct request *request, struct score *score, const struct framing *framing,
                  const struct settings *settings)
{
    struct studio studio;
    bool painted = studio_init(&studio, request->path, framing, settings);
    if (painted && request->options.operand_count == 0)
        painter_compose_subject(painter_subject(settings), settings->paper.seed,
                                engine_sheet_mm(studio.engine), score_add_contact, score);
    if (painted && request->is_video)
        painted = studio_make_video(&studio, score, request->until_ns, request->frames_per_s);
    else if (painted)
        painted = studio_make_picture(&studio, score, request->until_ns);
    studio_finish(&studio);
    return painted;
}

int cli_render(int argc, char **argv)
{
    struct request request = {0};
    if (!parse_request(&request, argc, argv))
        return request.options.exit_code;
    struct settings settings;
    if (!load_settings(&request.options, &settings))
        return EXIT_FAILURE;

    struct score score = {0};
    struct framing framing;
    struct problem problem;
    bool is_demo = request.options.operand_count == 0;
    bool is_ready = (is_demo || load_strokes(&score, &request.options, &settings, &problem)) &&
                    framing_choose(&framing, request.size, &score, &settings, &problem);
    if (!is_ready)
        log_error("%s", problem.text);
    bool painted = is_ready && paint(&request, &score, &framing, &settings);
    score_finish(&score);
    return painted ? EXIT_SUCCESS : EXIT_FAILURE;
}
