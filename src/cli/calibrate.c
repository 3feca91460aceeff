#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/options.h"
#include "daemon/control_client.h"
#include "daemon/show_status.h"
#include "util/log.h"

static const char help[] =
    "Usage: moyun calibrate\n"
    "Makes ink land under the finger on a panel that is shifted, turned or mirrored against its screen.\n"
    "The running daemon shows five targets to touch, stores the result for that panel, and then shows\n"
    "live touches for 30 seconds. Ctrl-C ends it at any point. The painting is kept.\n\n";

static bool read_phase(const char *name, enum calibration_phase *phase)
{
    for (*phase = CALIBRATION_NONE; *phase <= CALIBRATION_FAILED; ++*phase) {
        if (strcmp(name, calibration_phase_name(*phase)) == 0)
            return true;
    }
    return false;
}

/* Any trouble on the way is a failed calibration. */
static struct calibration_status ask(const char *verb)
{
    struct calibration_status status = {0};
    struct message reply;
    if (!control_ask((const char *const[]){"calibrate", verb, NULL}, MESSAGE_NO_FILE, &reply, &status.news))
        status.phase = CALIBRATION_FAILED;
    else if (read_phase(message_member(reply.body, "phase"), &status.phase) &&
             status.phase != CALIBRATION_NONE)
        problem_describe(&status.news, "%s", message_member(reply.body, "news"));
    else
        status = (struct calibration_status){CALIBRATION_FAILED, {"the daemon has restarted; try again"}};
    message_finish(&reply);
    return status;
}

static struct calibration_status follow(const struct interrupt *interrupt)
{
    const struct timespec pause = {.tv_nsec = 200000000};
    struct calibration_status status = ask("start");
    struct problem told = {0};
    while (status.phase == CALIBRATION_TARGETS || status.phase == CALIBRATION_TRIAL) {
        if (strcmp(told.text, status.news.text) != 0)
            log_info("%s%s", status.news.text, status.phase == CALIBRATION_TRIAL ? ", or press Ctrl-C" : "");
        told = status.news;
        status = ask(sigtimedwait(&interrupt->held, NULL, &pause) > 0 ? "stop" : "status");
    }
    return status;
}

int cli_calibrate(int argc, char **argv)
{
    const struct command_spec command = {.name = "moyun calibrate", .help = help};
    struct options options;
    if (!options_parse(&options, &command, argc, argv))
        return options.exit_code;
    struct interrupt interrupt;
    interrupt_hold(&interrupt);
    struct calibration_status status = follow(&interrupt);
    log_write(status.phase == CALIBRATION_DONE ? LOG_LEVEL_INFO : LOG_LEVEL_ERROR, "%s", status.news.text);
    return status.phase == CALIBRATION_DONE ? EXIT_SUCCESS : EXIT_FAILURE;
}
