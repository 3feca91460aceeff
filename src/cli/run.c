#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/options.h"
#include "daemon/daemon.h"
#include "display/card.h"
#include "util/log.h"

static const char help[] =
    "Usage: moyun run [--record FILE] [--probe]\n"
    "Shows the sheet on the screen, and paints where it is touched. It needs a screen that no desktop\n"
    "is using, and waits for one. From a terminal, Esc or Ctrl-C quits.\n"
    "\n"
    "  --record FILE            also write the strokes to FILE, for moyun render\n"
    "  --probe                  only say whether a free screen is connected; exit 1 if none is\n";

static bool probe(const struct display_settings *settings)
{
    struct problem problem;
    struct card *card = card_acquire(settings, &problem);
    if (!card) {
        log_info("%s", problem.text);
        return false;
    }
    printf("%s has a free screen\n", card->path);
    card_destroy(card);
    return true;
}

static void override(const void *options, struct settings *settings)
{
    options_override(options, settings);
}

static bool serve(const struct options *options, const char *record_path)
{
    struct interrupt interrupt;
    interrupt_hold(&interrupt);
    return daemon_run((struct settings_source){options->config_path, override, options}, record_path,
                      &interrupt.held);
}

int cli_run(int argc, char **argv)
{
    const char *record_path = NULL;
    bool only_probes = false;
    const struct option_spec own[] = {
        {.name = "record", .value = &record_path},
        {.name = "probe", .flag = &only_probes},
        {0},
    };
    const struct command_spec command = {.name = "moyun run", .help = help, .options = own};
    struct options options;
    if (!options_parse(&options, &command, argc, argv))
        return options.exit_code;
    struct settings settings;
    bool succeeded = only_probes ? options_load_settings(&options, &settings) && probe(&settings.display)
                                 : serve(&options, record_path);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
