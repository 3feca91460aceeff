#include "cli/doctor.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/vetting.h"
#include "daemon/control_client.h"
#include "settings/file.h"
#include "settings/value.h"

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

/* The service is another user in a sandbox, so it may fail where the doctor does not. */
static void pass_on_problems(struct doctor *doctor, json_object *problems)
{
    size_t count = json_object_is_type(problems, json_type_array) ? json_object_array_length(problems) : 0;
    for (size_t i = 0; i < count; i++)
        doctor_complain(
            doctor, "journalctl -u moyun -b says more; once it is put right, sudo systemctl restart moyun",
            "%s", json_object_get_string(json_object_array_get_idx(problems, i)));
}

static void examine_daemon(struct doctor *doctor)
{
    struct message reply;
    struct problem problem;
    if (control_ask((const char *const[]){"status", NULL}, MESSAGE_NO_FILE, &reply, &problem)) {
        json_object *display = json_object_object_get(reply.body, "display");
        snprintf(doctor->daemon_card, sizeof doctor->daemon_card, "%s", message_member(display, "card"));
        doctor_note("the daemon is running: %s", message_member(display, "news"));
        pass_on_problems(doctor, json_object_object_get(reply.body, "problems"));
    } else {
        doctor_note("%s", problem.text);
    }
    message_finish(&reply);
}

static void examine_settings(struct doctor *doctor, const struct options *options)
{
    struct problem problem;
    settings_init(&doctor->settings);
    bool is_read = settings_read_file(&doctor->settings, options->config_path, &problem);
    options_override(options, &doctor->settings);
    if (!is_read || !vetting_try_files(&doctor->settings, &problem))
        doctor_complain(doctor, "correct the config file, and run sudo moyun ctl reload", "%s", problem.text);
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
    examine_settings(&doctor, &options);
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
