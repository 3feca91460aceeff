#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "util/log.h"
#include "util/maths.h"
#include "util/text.h"

static const struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"run", cli_run, "paint on the screen, with fingers, pens or a mouse"},
    {"ctl", cli_ctl, "ask the running daemon how it is, or tell it what to do"},
    {"render", cli_render, "paint a stroke file, or the demo, into a picture or a video"},
    {"bench", cli_bench, "measure this machine, and suggest settings that suit it"},
    {"config", cli_config, "print or check the settings in force"},
    {"doctor", cli_doctor, "say what is wrong with this box, and how to mend it"},
    {"calibrate", cli_calibrate, "make ink land under the finger"},
};

static void print_help(FILE *stream)
{
    fputs("Usage: moyun COMMAND [OPTION...]\n"
          "Turns a touch screen into a sheet of xuan paper.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < LENGTH(commands); i++)
        fprintf(stream, "  %-11s%s\n", commands[i].name, commands[i].summary);
    fputs("\n'moyun COMMAND --help' describes one. Try: moyun render -o demo.png\n", stream);
}

static const struct command *nearest_command(const char *name)
{
    const struct command *nearest = commands;
    for (size_t i = 1; i < LENGTH(commands); i++) {
        if (text_distance(name, commands[i].name) < text_distance(name, nearest->name))
            nearest = &commands[i];
    }
    return nearest;
}

static int dispatch(int argc, char **argv)
{
    const struct options options = {.command = "moyun"};
    const char *word = argv[0];
    const struct command *nearest = nearest_command(word);
    if (strcmp(word, nearest->name) == 0)
        return nearest->run(argc, argv);
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        print_help(stdout);
    else if (strcmp(word, "--version") == 0)
        options_print_version();
    else if (*word == '-')
        return options_misuse(&options, "the command comes first, and options such as %s after it", word);
    else
        return options_misuse(&options, "unknown command '%s'; the nearest is %s", word, nearest->name);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    int exit_code = dispatch(argc - 1, argv + 1);
    if (exit_code == EXIT_SUCCESS && (fflush(stdout) != 0 || ferror(stdout))) {
        log_error("cannot write standard output: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    return exit_code;
}
