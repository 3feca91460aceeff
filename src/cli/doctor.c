#include "cli/doctor.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "daemon/control_client.h"

static const char help[] =
    "Usage: moyun doctor\n"
    "Lists this box's cards, screens, GPU and touch devices, and says how to mend whatever would spoil\n"
    "the show. It changes nothing, and the service may be running. Exits 1 if something is wrong.\n\n";

/* Devices choose their own names, so none may steer the terminal. */
__attribute__((nonnull, format(printf, 2, 0))) static void print_line(const char *prefix, const char *format,
                                                                      va_list arguments)
{
    char line[1024];
    vsnprintf(line, sizeof line, format, arguments);
    fputs(prefix, stdout);
    for (const char *c = line; *c; c++)
        putchar(iscntrl((unsigned char)*c) ? '?' : *c);
    putchar('\n');
    fflush(stdout);
}

void doctor_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("  ", format, arguments);
    va_end(arguments);
}

void doctor_complain(struct doctor *doctor, const char *remedy, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("  PROBLEM: ", format, arguments);
    va_end(arguments);
    doctor_note("   mend: %s", remedy);
    doctor->problem_count++;
}

static void examine_daemon(struct doctor *doctor)
{
    struct message reply;
    struct problem problem;
    if (control_ask((const char *const[]){"status", NULL}, MESSAGE_NO_FILE, &reply, &problem)) {
        json_object *display = json_object_object_get(reply.body, "display");
        snprintf(doctor->daemon_card, sizeof doctor->daemon_card, "%s", message_member(display, "card"));
        doctor_note("the daemon is running: %s", message_member(display, "news"));
    } else {
        doctor_note("%s", problem.text);
    }
    message_finish(&reply);
}

int cli_doctor(int argc, char **argv)
{
    const struct command_spec command = {.name = "moyun doctor", .help = help};
    struct options options;
    if (!options_parse(&options, &command, argc, argv))
        return options.exit_code;

    struct doctor doctor = {0};
    puts("Moyun");
    examine_daemon(&doctor);
    if (!options_load_settings(&options, &doctor.settings)) {
        doctor_complain(&doctor, "correct the line that moyun config --check names",
                        "the settings are invalid");
        settings_init(&doctor.settings);
    }
    puts("Cards, screens and GPU");
    doctor_examine_graphics(&doctor);
    puts("Touch");
    doctor_examine_input(&doctor);
    puts("Show control");
    doctor_examine_remote(&doctor);
    puts("Board");
    doctor_examine_board(&doctor);
    printf("\n%d problem%s\n", doctor.problem_count, doctor.problem_count == 1 ? "" : "s");
    return doctor.problem_count ? EXIT_FAILURE : EXIT_SUCCESS;
}
