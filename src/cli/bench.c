#include <stdlib.h>

#include "cli/bench_report.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "gpu/context.h"
#include "input/stroke_format.h"
#include "settings/value.h"
#include "util/log.h"
#include "util/text.h"

static const char help[] =
    "Usage: moyun bench [SCENE...] [--size WxH] [--lattice WxH] [--json]\n"
    "Times this machine, with no screen. The scenes are dry, solo, crowd, flood and basin; otherwise all.\n\n"
    "  --size WxH               of the screen and the picture; otherwise 1920x1080\n"
    "  --lattice WxH            in cells, and of the same shape; otherwise as the settings give\n"
    "  --json                   a list with one object for each scene\n";

struct request {
    struct options options;
    struct extent size, lattice;
    bool as_json;
    struct bench_result results[SCENE_COUNT];
    int count;
};

static bool take_scene(struct request *request, const char *name, struct problem *problem)
{
    for (enum scene_kind scene = 0; scene < SCENE_COUNT; scene++) {
        if (text_same_name(name, scene_names[scene])) {
            request->results[request->count++].scene = scene;
            return true;
        }
    }
    return problem_refuse(problem, "there is no scene '%.80s'; there are dry, solo, crowd, flood and basin",
                          name);
}

static bool take_scenes(struct request *request, struct problem *problem)
{
    const struct options *options = &request->options;
    for (int i = 0; i < (options->operand_count ? options->operand_count : SCENE_COUNT); i++) {
        if (!take_scene(request, options->operand_count ? options->operands[i] : scene_names[i], problem))
            return false;
    }
    return true;
}

static bool take_sizes(struct request *request, const char *size, const char *lattice,
                       struct problem *problem)
{
    struct extent *cells = &request->lattice;
    request->size = (struct extent){1920, 1080};
    if (size &&
        !stroke_parse_picture("--size", size, &request->size.width_px, &request->size.height_px, problem))
        return false;
    if (!lattice)
        return true;
    if (!text_to_size(lattice, &cells->width_px, &cells->height_px) || !cells->width_px || !cells->height_px)
        return problem_refuse(problem, "--lattice cannot be '%.80s'; it takes WIDTHxHEIGHT", lattice);
    struct settings trial = {0};
    if (!settings_set(&trial, "sim.lattice_width", text_of_float(cells->width_px).text, problem))
        return false;
    if (!size)
        request->size = extent_at_width(*cells, (int)fmax(request->size.width_px, cells->width_px));
    int height = extent_at_width(request->size, cells->width_px).height_px;
    return abs(height - cells->height_px) <= 1 ||
           problem_refuse(problem, "cells are square, so a lattice %d wide is %d high at that size",
                          cells->width_px, height);
}

static bool parse_request(struct request *request, int argc, char **argv)
{
    const char *size = NULL;
    const char *lattice = NULL;
    const struct option_spec own[] = {{.name = "size", .value = &size},
                                      {.name = "lattice", .value = &lattice},
                                      {.name = "json", .flag = &request->as_json},
                                      {0}};
    const struct command_spec command = {"moyun bench", help, own, .operand_limit = SCENE_COUNT};
    if (!options_parse(&request->options, &command, argc, argv))
        return false;
    struct problem problem;
    if (take_scenes(request, &problem) && take_sizes(request, size, lattice, &problem))
        return true;
    request->options.exit_code = options_misuse(&request->options, "%s", problem.text);
    return false;
}

static bool measure_scenes(struct request *request, const struct settings *settings)
{
    const double budget_s = 6;
    struct progress progress = {0};
    bool ready = true;
    for (int i = 0; i < request->count && ready; i++) {
        struct bench_result *result = &request->results[i];
        progress_show(&progress, "measuring %s", scene_names[result->scene]);
        struct trial trial;
        ready = trial_init(&trial, result->scene, settings, request->size, request->size);
        if (ready)
            *result = (struct bench_result){result->scene, request->size,
                                            trial_measure(&trial, MEASURE_FRAME_LIMIT, budget_s)};
        trial_finish(&trial);
    }
    progress_erase(&progress);
    return ready;
}

static bool report(const struct request *request, struct settings settings)
{
    if (request->as_json) {
        bench_report_json(request->results, request->count);
        return true;
    }
    bench_report_table(request->results, request->count);
    struct pace pace;
    if (!fit_measure(&pace, request->size))
        return false;
    settings.sim.lattice_width = settings.display.picture_width = 0;
    bench_report_fit(fit_choose(&pace, &settings, request->size, MEASURE_FRAMES_PER_S), request->size);
    return true;
}

int cli_bench(int argc, char **argv)
{
    struct request request = {0};
    if (!parse_request(&request, argc, argv))
        return request.options.exit_code;
    struct settings settings;
    struct gpu_context gpu;
    if (!options_load_settings(&request.options, &settings) || !gpu_context_init_headless(&gpu))
        return EXIT_FAILURE;
    if (request.lattice.width_px)
        settings.sim.lattice_width = request.lattice.width_px;
    if (gpu_is_software())
        log_warning("this is %s, which draws on the CPU", gpu_renderer_name());
    bool measured = measure_scenes(&request, &settings) && report(&request, settings);
    gpu_context_finish(&gpu);
    return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}
