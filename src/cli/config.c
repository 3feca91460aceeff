#include <stdlib.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/vetting.h"
#include "settings/file.h"
#include "util/log.h"

static const char help[] = "Usage: moyun config [--check]\n"
                           "Prints the settings in force, as a config file. moyun.conf(5) explains them.\n\n"
                           "  --check                  only say whether they are valid\n";

static void report_valid(const struct options *options)
{
    const char *path = options->config_path ? options->config_path : settings_default_path();
    if (access(path, F_OK) == 0)
        printf("%s is valid\n", path);
    else
        printf("there is no %s, so the defaults apply\n", path);
}

int cli_config(int argc, char **argv)
{
    bool only_check = false;
    const struct option_spec own[] = {{.name = "check", .flag = &only_check}, {0}};
    const struct command_spec command = {.name = "moyun config", .help = help, .options = own};
    struct options options;
    if (!options_parse(&options, &command, argc, argv))
        return options.exit_code;

    struct settings settings;
    if (!options_load_settings(&options, &settings))
        return EXIT_FAILURE;
    struct problem problem;
    if (only_check &&
        !(vetting_try_files(&settings, &problem) && vetting_try_addresses(&settings.osc, &problem))) {
        log_error("%s", problem.text);
        return EXIT_FAILURE;
    }
    if (only_check)
        report_valid(&options);
    else
        settings_print(&settings, stdout);
    return EXIT_SUCCESS;
}
