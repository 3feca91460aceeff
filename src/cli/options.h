#pragma once

#include <stdbool.h>

#include "settings/settings.h"

/* Beside EXIT_SUCCESS and EXIT_FAILURE. */
#define EXIT_USAGE 2

#define OPTIONS_SET_LIMIT 256

/* One of a command's own options. It has either a value or a flag. */
struct option_spec {
    const char *name;
    char letter; /* 0 for none */
    const char **value;
    bool *flag;
};

struct command_spec {
    const char *name; /* "moyun render" */
    const char *help; /* from "Usage:" to the command's own options; the common ones are added */
    const struct option_spec *options; /* up to 24, ending with a NULL name; NULL for none */
    int operand_limit;
};

/* What every command takes: --config, --set, --verbose, --help and --version. It all points into argv. */
struct options {
    const char *command;
    const char *config_path;
    const char *assignments[OPTIONS_SET_LIMIT];
    int assignment_count;
    char **operands;
    int operand_count;
    int exit_code;
};

/* argv[0] is skipped. False means that all is said, and the command should return options->exit_code. */
bool options_parse(struct options *options, const struct command_spec *command, int argc, char **argv);

/* The defaults, then the config file, then --set. Logs why it fails. */
bool options_load_settings(const struct options *options, struct settings *settings);

/* Applies --set again, after something that it should outrank. */
void options_override(const struct options *options, struct settings *settings);

/* Logs a wrong call, points to --help and returns EXIT_USAGE. */
int options_misuse(const struct options *options, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void options_print_version(void);
