#include <stdlib.h>

#include "input/stroke_format.h"
#include "preview/keys.h"
#include "preview/loop.h"
#include "util/alloc.h"

static const char help[] =
    "Usage: moyun-preview [STROKES] [--size WxH]\n"
    "Shows the exhibit in a window, to be painted on with a mouse, a finger or a pen. The config file is "
    "read\n"
    "again whenever it is saved. With STROKES, it paints that file. The window lists its keys.\n"
    "\n"
    "  --size WxH               the kiosk's screen, in pixels; otherwise display.mode, or 1920x1080\n";

static bool show(const struct options *options, struct extent screen)
{
    struct preview *preview = alloc_zeroed(1, sizeof *preview);
    bool is_ready =
        preview_init(preview, options, screen) && (options->operand_count == 0 || keys_draw(preview));
    if (is_ready)
        loop_run(preview);
    preview_finish(preview);
    bool succeeded = is_ready && !preview->has_failed;
    free(preview);
    return succeeded;
}

int main(int argc, char **argv)
{
    const char *size = NULL;
    const struct option_spec own[] = {{.name = "size", .value = &size}, {0}};
    const struct command_spec command = {"moyun-preview", help, own, .operand_limit = 1};
    struct options options;
    if (!options_parse(&options, &command, argc, argv))
        return options.exit_code;
    struct extent screen = {0};
    struct problem problem;
    if (size && !stroke_parse_picture("--size", size, &screen.width_px, &screen.height_px, &problem))
        return options_misuse(&options, "%s", problem.text);
    return show(&options, screen) ? EXIT_SUCCESS : EXIT_FAILURE;
}
