#include "cli/options.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "settings/file.h"
#include "settings/value.h"
#include "util/log.h"
#include "util/maths.h"

enum { OWN_LIMIT = 24, CODE_CONFIG = 256, CODE_SET, CODE_VERBOSE, CODE_VERSION, CODE_OWN };

static const struct option common_options[] = {
    {"config", required_argument, NULL, CODE_CONFIG},
    {"set", required_argument, NULL, CODE_SET},
    {"verbose", no_argument, NULL, CODE_VERBOSE},
    {"version", no_argument, NULL, CODE_VERSION},
    {"help", no_argument, NULL, 'h'},
};

struct getopt_tables {
    struct option names[LENGTH(common_options) + OWN_LIMIT + 1];
    char letters[2 * OWN_LIMIT + 3];
};

int options_misuse(const struct options *options, const char *format, ...)
{
    struct problem problem;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    va_end(arguments);
    log_error("%s", problem.text);
    log_info("see '%s --help'", options->command);
    return EXIT_USAGE;
}

void options_print_version(void)
{
    puts("moyun " MOYUN_VERSION);
}

static int own_count(const struct command_spec *command)
{
    int count = 0;
    while (command->options && count < OWN_LIMIT && command->options[count].name)
        count++;
    return count;
}

static int own_code(const struct command_spec *command, int index)
{
    return command->options[index].letter ? command->options[index].letter : CODE_OWN + index;
}

static struct getopt_tables tables_for(const struct command_spec *command)
{
    struct getopt_tables tables = {.letters = ":h"};
    memcpy(tables.names, common_options, sizeof common_options);
    char *letter = strchr(tables.letters, '\0');
    for (int i = 0; i < own_count(command); i++) {
        const struct option_spec *own = &command->options[i];
        tables.names[LENGTH(common_options) + i] = (struct option){
            own->name, own->value ? required_argument : no_argument, NULL, own_code(command, i)};
        if (own->letter)
            *letter++ = own->letter;
        if (own->letter && own->value)
            *letter++ = ':';
    }
    return tables;
}

static void print_help(const struct command_spec *command)
{
    printf("%s\n"
           "Common options:\n"
           "  --config FILE            read settings from FILE, not from %s\n"
           "  --set SECTION.KEY=VALUE  change one setting; may be repeated\n"
           "  --verbose                say more about what is happening\n"
           "  -h, --help               show this help\n"
           "  --version                show the version\n",
           command->help, settings_default_path());
}

static bool take_assignment(struct options *options, const char *assignment)
{
    struct settings trial;
    struct problem problem;
    settings_init(&trial);
    if (options->assignment_count == OPTIONS_SET_LIMIT)
        options->exit_code = options_misuse(options, "--set may be given up to %d times", OPTIONS_SET_LIMIT);
    else if (!settings_assign(&trial, assignment, &problem))
        options->exit_code = options_misuse(options, "--set: %s", problem.text);
    else
        options->assignments[options->assignment_count++] = assignment;
    return options->exit_code == EXIT_SUCCESS;
}

static bool take_own(const struct command_spec *command, int code)
{
    for (int i = 0; i < own_count(command); i++) {
        if (own_code(command, i) != code)
            continue;
        if (command->options[i].value)
            *command->options[i].value = optarg;
        else
            *command->options[i].flag = true;
        return true;
    }
    return false;
}

static int refuse_option(const struct options *options, int code, const char *word)
{
    if (code == ':')
        return options_misuse(options, "%s needs a value", word);
    if (optopt > 0 && optopt < CODE_CONFIG && strncmp(word, "--", 2) != 0)
        return options_misuse(options, "unknown option -%c", optopt);
    return options_misuse(options, "unknown option %s", word);
}

static bool take_option(struct options *options, const struct command_spec *command, int code,
                        const char *word)
{
    switch (code) {
    case CODE_CONFIG:
        options->config_path = optarg;
        return true;
    case CODE_SET:
        return take_assignment(options, optarg);
    case CODE_VERBOSE:
        log_set_level(LOG_LEVEL_DEBUG);
        return true;
    case CODE_VERSION:
        options_print_version();
        return false;
    case 'h':
        print_help(command);
        return false;
    default:
        if (!take_own(command, code))
            options->exit_code = refuse_option(options, code, word);
        return options->exit_code == EXIT_SUCCESS;
    }
}

bool options_parse(struct options *options, const struct command_spec *command, int argc, char **argv)
{
    *options = (struct options){.command = command->name};
    struct getopt_tables tables = tables_for(command);
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, tables.letters, tables.names, NULL)) != -1;) {
        if (!take_option(options, command, code, argv[optind - 1]))
            return false;
    }
    options->operands = argv + optind;
    options->operand_count = argc - optind;
    if (options->operand_count > command->operand_limit)
        options->exit_code =
            options_misuse(options, "unexpected '%s'", options->operands[command->operand_limit]);
    return options->exit_code == EXIT_SUCCESS;
}

void options_override(const struct options *options, struct settings *settings)
{
    struct problem problem; /* none arises: options_parse() has tried them all */
    for (int i = 0; i < options->assignment_count; i++)
        settings_assign(settings, options->assignments[i], &problem);
}

bool options_load_settings(const struct options *options, struct settings *settings)
{
    struct problem problem;
    settings_init(settings);
    if (!settings_read_file(settings, options->config_path, &problem)) {
        log_error("%s", problem.text);
        return false;
    }
    options_override(options, settings);
    return true;
}
