#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/ctl_status.h"
#include "cli/options.h"
#include "daemon/control_client.h"
#include "painter/drawing.h"
#include "store/png_file.h"
#include "util/alloc.h"
#include "util/log.h"
#include "util/text.h"

static const char help[] =
    "Usage: moyun ctl COMMAND\n"
    "Talks to the running daemon. It needs sudo, or the group moyun.\n\n"
    "  status [--json]          what it sees; exit 1 if the display, the touch panel or the GPU fails\n"
    "  get [KEY]                a setting in force, or all of them\n"
    "  set KEY VALUE            change one until the next reload or restart; the painting stays\n"
    "  reload                   read the config file again\n"
    "  clear                    give a fresh sheet\n"
    "  print                    lay the basin's ink on a fresh sheet\n"
    "  save [FILE.png]          save the sheet now, or write its picture to a file\n"
    "  play STROKES             paint a stroke file in real time; - is standard input\n"
    "  stop                     end that early\n"
    "  display on|off           wake the screens, or put them to sleep\n\n";

struct call {
    struct options options;
    const char *words[4];
    bool wants_json;
    struct message reply;
};

static bool ask(struct call *call, int file)
{
    struct problem problem;
    if (control_ask(call->words, file, &call->reply, &problem))
        return true;
    log_error("%s", problem.text);
    return false;
}

static int pass_on(struct call *call)
{
    if (!ask(call, MESSAGE_NO_FILE))
        return EXIT_FAILURE;
    if (*message_member(call->reply.body, "value"))
        puts(message_member(call->reply.body, "value"));
    return EXIT_SUCCESS;
}

static int status(struct call *call)
{
    if (!ask(call, MESSAGE_NO_FILE))
        return EXIT_FAILURE;
    json_object *body = call->reply.body;
    if (call->wants_json)
        puts(json_object_to_json_string_ext(body, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                      JSON_C_TO_STRING_NOSLASHESCAPE));
    else
        ctl_status_print(body);
    return json_object_get_boolean(json_object_object_get(body, "healthy")) ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* KEY=VALUE is taken too, as after --set. */
static int set(struct call *call)
{
    char *value = call->options.operands[1];
    if (!call->words[2]) {
        call->words[1] = text_trim(strsep(&value, "="));
        call->words[2] = value;
    }
    return call->words[2] ? pass_on(call) : options_misuse(&call->options, "the form is: set KEY VALUE");
}

static int display(struct call *call)
{
    const char *state = call->words[1];
    if (!text_same_name(state, "on") && !text_same_name(state, "off"))
        return options_misuse(&call->options, "display takes on or off, not '%s'", state);
    call->words[1] = text_same_name(state, "on") ? "on" : "off";
    return pass_on(call);
}

static bool write_picture(struct staged_file *file, const struct message *reply)
{
    struct image image = {json_object_get_int(json_object_object_get(reply->body, "width")),
                          json_object_get_int(json_object_object_get(reply->body, "height")), NULL};
    size_t size = (size_t)image.width_px * image.height_px * 4;
    void *pixels = mmap(NULL, size, PROT_READ, MAP_PRIVATE, reply->file, 0);
    if (pixels == MAP_FAILED) {
        log_error("cannot read the daemon's picture: %s", strerror(errno));
        return false;
    }
    image.rgba = pixels;
    bool is_written = png_file_write(file, &image) && staged_file_commit(file);
    munmap(pixels, size);
    return is_written;
}

static int save(struct call *call)
{
    const char *path = call->words[1];
    if (!path)
        return pass_on(call);
    const char *ending = strrchr(path, '.');
    if (strcmp(path, "-") == 0 ? isatty(STDOUT_FILENO) : !ending || !text_same_name(ending, ".png"))
        return options_misuse(&call->options,
                              "save takes a name that ends in .png, or - into a pipe, not '%s'", path);
    call->words[0] = "picture";
    call->words[1] = NULL;
    struct staged_file file = {0};
    bool is_saved =
        ask(call, MESSAGE_NO_FILE) && staged_file_open(&file, path) && write_picture(&file, &call->reply);
    staged_file_discard(&file);
    return is_saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A little past the limit is enough for the daemon to refuse it. */
static bool pour(int from, int to)
{
    char bytes[1 << 16];
    ssize_t count = 1;
    for (ssize_t total = 0; count > 0 && total <= DRAWING_SIZE_LIMIT_MIB << 20; total += count) {
        count = read(from, bytes, sizeof bytes);
        if (count > 0 && write(to, bytes, count) != count)
            return false;
    }
    return count >= 0;
}

/* The daemon gets a copy in memory, so a pipe or a slow share is this process's to wait for. */
static int play(struct call *call)
{
    bool is_piped = strcmp(call->words[1], "-") == 0;
    int from = is_piped ? dup(STDIN_FILENO) : open(call->words[1], O_RDONLY | O_CLOEXEC);
    int copy = from >= 0 ? memfd_create("strokes", MFD_CLOEXEC) : -1;
    if (is_piped)
        call->words[1] = "standard input";
    bool is_read = copy >= 0 && pour(from, copy);
    if (!is_read)
        log_error("cannot read %s: %s", call->words[1], strerror(errno));
    bool is_playing = is_read && ask(call, copy);
    if (copy >= 0)
        close(copy);
    if (from >= 0)
        close(from);
    return is_playing ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct verb {
    const char *name, *operands;
    int least, most;
    int (*run)(struct call *call);
} verbs[] = {
    {"status", " [--json]", 0, 0, status}, {"get", " [KEY]", 0, 1, pass_on},
    {"set", " KEY VALUE", 1, 2, set},      {"reload", "", 0, 0, pass_on},
    {"clear", "", 0, 0, pass_on},          {"save", " [FILE.png]", 0, 1, save},
    {"play", " STROKES", 1, 1, play},      {"stop", "", 0, 0, pass_on},
    {"display", " on|off", 1, 1, display}, {"print", "", 0, 0, pass_on},
};

static int dispatch(struct call *call)
{
    const struct options *options = &call->options;
    if (!options->operand_count)
        return options_misuse(options, "say what to do, as in: moyun ctl status");
    const char *name = options->operands[0];
    const struct verb *verb = verbs;
    for (size_t i = 1; i < LENGTH(verbs); i++)
        verb = text_distance(name, verbs[i].name) < text_distance(name, verb->name) ? &verbs[i] : verb;
    if (strcmp(name, verb->name) != 0)
        return options_misuse(options, "unknown command '%s'; the nearest is %s", name, verb->name);
    int count = options->operand_count - 1;
    if (count < verb->least || count > verb->most || (call->wants_json && verb->run != status))
        return options_misuse(options, "the form is: %s%s", verb->name, verb->operands);
    for (int i = 0; i <= count; i++)
        call->words[i] = options->operands[i];
    return verb->run(call);
}

/* Puts "--" before a negative number, which would pass for an option. Free the result. */
static char **shield_number(int *argc, char **argv)
{
    static char end_of_options[] = "--";
    char **shielded = alloc_zeroed(*argc + 2, sizeof *shielded);
    int count = 0;
    bool takes_options = true;
    for (int i = 0; i < *argc; i++) {
        bool is_negative = argv[i][0] == '-' && (isdigit((unsigned char)argv[i][1]) || argv[i][1] == '.');
        if (takes_options && is_negative)
            shielded[count++] = end_of_options;
        takes_options = takes_options && !is_negative && strcmp(argv[i], end_of_options) != 0;
        shielded[count++] = argv[i];
    }
    *argc = count;
    return shielded;
}

int cli_ctl(int argc, char **argv)
{
    struct call call = {.reply.file = MESSAGE_NO_FILE};
    const struct option_spec own[] = {{.name = "json", .flag = &call.wants_json}, {0}};
    const struct command_spec command = {"moyun ctl", help, own, .operand_limit = 3};
    char **words = shield_number(&argc, argv);
    int exit_code =
        options_parse(&call.options, &command, argc, words) ? dispatch(&call) : call.options.exit_code;
    message_finish(&call.reply);
    free(words);
    return exit_code;
}
