#include <stdlib.h>
#include <sys/stat.h>

#include "cli/options.h"
#include "import/drawing.h"
#include "import/painting.h"
#include "input/stroke_writer.h"
#include "store/staged_file.h"
#include "util/log.h"
#include "util/text.h"

static const char help[] =
    "Usage: moyun-import DRAWING.svg -o STROKES [OPTION...]\n"
    "Turn a drawing's lines into brush strokes and its filled shapes into washes.\n"
    "\n"
    "  -o, --output STROKES     the stroke file to write; - is standard output\n"
    "  --size WxH               the shape of the sheet (default 1920x1080)\n"
    "  --weight FACTOR          multiply the width of lines, 0.1 to 10 (default 1; KanjiVG about 2)\n"
    "  --flourish AMOUNT        from 0, even lines, to 1, calligraphy (default 0.4; KanjiVG 1)\n";

static const struct line_style drawing_style = {.weight = 1, .flourish = 0.4F};

struct request {
    const char *input, *output;
    int width, height;
    struct line_style style; /* NAN where the kind of drawing decides */
};

static bool take_number(const char *text, float low, float high, float *number)
{
    long double value = NAN;
    bool is_read = !text || text_to_number(text, &value);
    *number = (float)value;
    return is_read && !(*number < low || *number > high);
}

static bool take_shape(const char *text, struct request *request)
{
    return text_to_size(text, &request->width, &request->height) && request->width > 0 &&
           MAX(request->width, request->height) / 16.0 <= MIN(request->width, request->height);
}

static bool is_same_file(const char *path, const char *other_path)
{
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static bool parse(struct options *options, struct request *request, int argc, char **argv)
{
    const char *size = "1920x1080", *weight = NULL, *flourish = NULL;
    const struct option_spec own[] = {{"output", 'o', &request->output, NULL},
                                      {"size", 0, &size, NULL},
                                      {"weight", 0, &weight, NULL},
                                      {"flourish", 0, &flourish, NULL},
                                      {0}};
    if (!options_parse(options, &(struct command_spec){"moyun-import", help, own, 1}, argc, argv))
        return false;
    if (options->operand_count == 0 || !request->output)
        options->exit_code = options_misuse(options, "name a drawing, and a stroke file with -o");
    else if (!take_shape(size, request))
        options->exit_code =
            options_misuse(options, "--size %s: give a shape like 1920x1080, up to 16 to 1", size);
    else if (!take_number(weight, 0.1F, 10, &request->style.weight))
        options->exit_code = options_misuse(options, "--weight %s: give a number from 0.1 to 10", weight);
    else if (!take_number(flourish, 0, 1, &request->style.flourish))
        options->exit_code = options_misuse(options, "--flourish %s: give a number from 0 to 1", flourish);
    else if (is_same_file(options->operands[0], request->output))
        options->exit_code = options_misuse(options, "-o %s would replace the drawing", request->output);
    request->input = options->operands[0];
    return options->exit_code == EXIT_SUCCESS;
}

/* KanjiVG draws thin centre lines. A calligrapher writes a character of many strokes more finely. */
static struct line_style kanjivg_style(guint stroke_count)
{
    return (struct line_style){.weight = clampf(3.5F * powf((float)stroke_count, -0.3F), 1, 2.3F),
                               .flourish = 1};
}

static struct line_style style_for(const struct drawing *drawing, struct line_style asked)
{
    struct line_style usual = drawing->is_kanjivg ? kanjivg_style(drawing->marks->len) : drawing_style;
    return (struct line_style){isnan(asked.weight) ? usual.weight : asked.weight,
                               isnan(asked.flourish) ? usual.flourish : asked.flourish};
}

static void write_contact(void *writer, const struct contact *contact)
{
    stroke_writer_contact(writer, contact);
}

static bool write_strokes(const struct request *request, const struct drawing *drawing,
                          const struct stroke_header *header, float drying_s)
{
    struct staged_file file;
    if (!staged_file_open(&file, request->output))
        return false;
    struct stroke_writer *writer = stroke_writer_on_stream(file.stream, file.name, header);
    struct hand hand = {.handler = write_contact,
                        .context = writer,
                        .origin_mm = drawing->origin_mm,
                        .pixel_mm = drawing->pixel_mm};
    painting_perform(&hand, drawing->marks, style_for(drawing, request->style), drying_s);
    bool written = stroke_writer_close(writer) && staged_file_commit(&file);
    staged_file_discard(&file);
    if (written)
        log_info("%s: strokes: %u, painting time: %.0f s", file.name, hand.contact.id, ceil(hand.time_s));
    return written;
}

int main(int argc, char **argv)
{
    struct options options;
    struct request request = {0};
    struct settings settings;
    if (!parse(&options, &request, argc, argv))
        return options.exit_code;
    if (!options_load_settings(&options, &settings))
        return EXIT_FAILURE;

    /* Unless a look was asked for, the drawing takes that of whatever paints it. */
    bool has_look = options.config_path || options.assignment_count > 0;
    float width_mm = settings.paper.width_mm;
    struct stroke_header header = {
        .settings = has_look ? &settings : NULL,
        .sheet_mm = {width_mm, width_mm * (float)request.height / (float)request.width}};
    struct drawing drawing;
    if (!drawing_load(&drawing, request.input, header.sheet_mm))
        return EXIT_FAILURE;
    bool written = write_strokes(&request, &drawing, &header, settings.paper.drying_s);
    drawing_finish(&drawing);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
