#include "input/stroke_reader.h"

#include <inttypes.h>
#include <string.h>

#include "settings/value.h"
#include "util/text.h"

#define BLANKS " \t"

/* What is left of a line. */
struct words {
    char *rest;
    struct problem *problem;
};

/* Gives "" at the end of the line. */
static char *take_until(struct words *words, const char *stops)
{
    char *word = words->rest + strspn(words->rest, BLANKS);
    words->rest = word + strcspn(word, stops);
    if (*words->rest)
        *words->rest++ = '\0';
    return word;
}

static char *take_word(struct words *words)
{
    return text_unquote(take_until(words, BLANKS));
}

/* Takes the next word only if it is this one. */
static bool take_keyword(struct words *words, const char *keyword)
{
    size_t length = strlen(keyword);
    if (strcspn(words->rest, BLANKS) != length || strncasecmp(words->rest, keyword, length) != 0)
        return false;
    words->rest += length;
    return true;
}

static bool has_more(const struct words *words)
{
    return words->rest[strspn(words->rest, BLANKS)];
}

static bool take_end(struct words *words)
{
    return !has_more(words) || problem_refuse(words->problem, "unexpected '%.80s' at the end of the line",
                                              text_trim(words->rest));
}

static bool take_number(struct words *words, const char *name, double low, double high, long double *number)
{
    const char *word = take_word(words);
    if (!*word)
        return problem_refuse(words->problem, "%s is missing", name);
    return text_to_number_in(name, word, low, high, number, words->problem);
}

static bool take_float(struct words *words, const char *name, double low, double high, float *value)
{
    long double number;
    if (!take_number(words, name, low, high, &number))
        return false;
    *value = (float)number;
    return true;
}

/* The name of a name=value pair. */
static const char *take_name(struct words *words)
{
    if (strchr(words->rest, '='))
        return text_trim(take_until(words, "="));
    problem_describe(words->problem, "expected name=value, not '%.80s'%s", text_trim(words->rest),
                     text_number_hint(words->rest));
    return NULL;
}

static const char *nearer(const char *name, const char *one, const char *other)
{
    return text_distance(name, other) < text_distance(name, one) ? other : one;
}

/* `nearest` is a name to suggest unless one of the fields is nearer. */
static bool take_field(struct words *words, const char *name, const struct stroke_field *fields, void *object,
                       const char *nearest)
{
    for (const struct stroke_field *field = fields; field->name; field++) {
        if (text_same_name(name, field->name))
            return take_float(words, field->name, field->low, field->high,
                              (float *)((char *)object + field->offset));
        nearest = nearer(name, nearest, field->name);
    }
    return problem_refuse(words->problem, "unknown field '%.80s'; the nearest is %s", name, nearest);
}

static bool take_tool(struct words *words, struct brush_spec *brush)
{
    const char *word = take_word(words);
    for (size_t tool = 0; tool < LENGTH(stroke_tool_names); tool++) {
        if (text_same_name(word, stroke_tool_names[tool])) {
            brush->tool = (enum tool)tool;
            return true;
        }
    }
    return problem_refuse(words->problem, "tool cannot be '%.80s'; it takes brush, wash, breath or seal",
                          word);
}

static bool take_tone(struct words *words, struct brush_spec *brush)
{
    float tone;
    if (!take_float(words, "tone", 0, 1, &tone))
        return false;
    struct brush_spec dipped = brush_spec_for_tone(brush->width_mm, tone);
    brush->dense = dipped.dense;
    brush->light = dipped.light;
    return true;
}

static bool take_brush_field(struct words *words, const char *name, struct brush_spec *brush)
{
    if (text_same_name(name, "tool"))
        return take_tool(words, brush);
    if (text_same_name(name, "tone"))
        return take_tone(words, brush);
    return take_field(words, name, stroke_brush_fields, brush, nearer(name, "tone", "tool"));
}

static bool read_brush(struct words *words, struct brush_spec *brush)
{
    while (has_more(words)) {
        const char *name = take_name(words);
        if (!name || !take_brush_field(words, name, brush))
            return false;
    }
    return true;
}

static bool take_time(struct stroke_reader *reader, struct words *words, int64_t *time_ns)
{
    long double time_s;
    if (!take_number(words, "the time in seconds", 0, STROKE_TIME_LIMIT_S, &time_s))
        return false;
    *time_ns = llroundl(time_s * NS_PER_S);
    if (*time_ns < reader->time_ns)
        return problem_refuse(words->problem,
                              "time goes backwards, from %.12g to %.12g; sort the events by time",
                              seconds_of(reader->time_ns), seconds_of(*time_ns));
    reader->time_ns = *time_ns;
    return true;
}

static bool take_id(struct words *words, uint32_t *id)
{
    long double number;
    if (!take_number(words, "the contact's id", 0, UINT32_MAX, &number))
        return false;
    *id = (uint32_t)number;
    return *id == number ||
           problem_refuse(words->problem, "the contact's id must be a whole number, not %Lg", number);
}

static bool take_place(struct words *words, struct contact *contact)
{
    const float limit_mm = STROKE_POSITION_LIMIT_MM;
    if (!take_float(words, "x", -limit_mm, limit_mm, &contact->position_mm.x) ||
        !take_float(words, "y", -limit_mm, limit_mm, &contact->position_mm.y))
        return false;
    while (has_more(words)) {
        const char *name = take_name(words);
        if (!name || !take_field(words, name, stroke_contact_fields, contact, stroke_contact_fields->name))
            return false;
    }
    return true;
}

static bool read_contact(struct stroke_reader *reader, struct words *words, struct contact *contact)
{
    bool has_place = contact->phase == CONTACT_DOWN || contact->phase == CONTACT_MOVE;
    if (!take_time(reader, words, &contact->time_ns) || !take_id(words, &contact->id) ||
        !(has_place ? take_place(words, contact) : take_end(words)))
        return false;
    if (contact->phase == CONTACT_DOWN)
        contact->brush = reader->brush;
    const char *objection = stroke_ids_follow(&reader->down, contact);
    return !objection || problem_refuse(words->problem, "contact %" PRIu32 " %s", contact->id, objection);
}

static bool read_sheet(struct stroke_reader *reader, struct words *words, struct settings *settings)
{
    if (!settings_set(settings, "paper.width_mm", take_word(words), words->problem))
        return false;
    reader->sheet_mm.x = settings->paper.width_mm;
    return take_float(words, "the sheet's height", STROKE_SHEET_HEIGHT_LOW_MM, STROKE_SHEET_HEIGHT_HIGH_MM,
                      &reader->sheet_mm.y) &&
           take_end(words);
}

static bool read_picture(struct stroke_reader *reader, struct words *words)
{
    return stroke_parse_picture("picture", text_unquote(words->rest), &reader->picture_width_px,
                                &reader->picture_height_px, words->problem);
}

static bool read_setting(struct words *words, struct settings *settings)
{
    const struct setting *setting = setting_find(take_until(words, BLANKS "="), words->problem);
    if (!setting)
        return false;
    if (!setting->is_look)
        return problem_refuse(words->problem,
                              "%s is not a look setting; give it with --set or in the config file",
                              setting->key);
    return setting_parse(setting, settings, words->rest + strspn(words->rest, BLANKS "="), words->problem);
}

static bool read_version(struct words *words)
{
    long double version;
    if (!words->rest || !take_keyword(words, STROKE_MAGIC))
        return problem_refuse(words->problem, "not a stroke file: it must start with '" STROKE_MAGIC " %d'",
                              STROKE_VERSION);
    if (!take_number(words, "the version", 1, UINT16_MAX, &version))
        return false;
    if (version != STROKE_VERSION)
        return problem_refuse(words->problem, "version %Lg needs a newer Moyun; this one reads version %d",
                              version, STROKE_VERSION);
    return take_end(words);
}

/* The torn last line of a recording may still parse, with a digit missing, so it is never looked at. */
static bool fetch_line(struct stroke_reader *reader, struct words *words)
{
    words->rest = reader->pending;
    reader->pending = NULL;
    if (!words->rest && !lines_next(&reader->lines, &words->rest, words->problem))
        return false;
    if (words->rest && reader->lines.may_be_torn && reader->lines.unfinished) {
        reader->was_cut_short = true;
        words->rest = NULL;
    }
    return true;
}

/* Any other line is left pending. */
static bool read_header_line(struct stroke_reader *reader, struct words *words, struct settings *settings)
{
    if (take_keyword(words, "sheet"))
        return read_sheet(reader, words, settings);
    if (take_keyword(words, "picture"))
        return read_picture(reader, words);
    if (take_keyword(words, "set"))
        return read_setting(words, settings);
    if (take_keyword(words, "recording")) {
        reader->lines.may_be_torn = true;
        return take_end(words);
    }
    reader->pending = words->rest;
    return true;
}

static bool read_header(struct stroke_reader *reader, struct settings *settings, struct problem *problem)
{
    struct words words = {.problem = problem};
    if (!fetch_line(reader, &words) || !read_version(&words))
        return false;
    while (words.rest && !reader->pending) {
        if (!fetch_line(reader, &words) || (words.rest && !read_header_line(reader, &words, settings)))
            return false;
    }
    return true;
}

bool stroke_reader_init(struct stroke_reader *reader, FILE *stream, const char *name,
                        struct settings *settings, struct problem *problem)
{
    *reader = (struct stroke_reader){.lines = {.stream = stream, .name = name}};
    struct settings changed = *settings;
    if (!read_header(reader, &changed, problem)) {
        lines_locate(&reader->lines, problem);
        return false;
    }
    *settings = changed;
    return true;
}

static bool refuse_line(struct words *words)
{
    if (take_keyword(words, "sheet") || take_keyword(words, "picture") || take_keyword(words, "set"))
        return problem_refuse(words->problem,
                              "sheet, picture and set must come before the first brush or event");
    return problem_refuse(words->problem,
                          "unknown word '%.80s'; a line starts with sheet, picture, set, brush, down, move, "
                          "up, cancel, clear or print, and then a space",
                          take_word(words));
}

static bool read_event(struct stroke_reader *reader, struct words *words, struct stroke_event *event)
{
    bool clears = take_keyword(words, "clear");
    if (clears || take_keyword(words, "print")) {
        event->kind = clears ? STROKE_CLEAR : STROKE_PRINT;
        return take_time(reader, words, &event->contact.time_ns) && take_end(words);
    }
    for (size_t phase = 0; phase < LENGTH(stroke_phase_names); phase++) {
        if (take_keyword(words, stroke_phase_names[phase])) {
            event->contact.phase = (enum contact_phase)phase;
            return read_contact(reader, words, &event->contact);
        }
    }
    return refuse_line(words);
}

static void wind_up(struct stroke_reader *reader, struct stroke_event *event)
{
    event->contact.time_ns = reader->time_ns;
    if (reader->down.count == 0) {
        event->kind = STROKE_END;
        return;
    }
    reader->was_cut_short = true;
    event->contact.phase = CONTACT_CANCEL;
    event->contact.id = reader->down.ids[--reader->down.count];
}

static bool read_next(struct stroke_reader *reader, struct stroke_event *event, struct problem *problem)
{
    struct words words = {.problem = problem};
    while (fetch_line(reader, &words)) {
        if (!words.rest) {
            wind_up(reader, event);
            return true;
        }
        if (!take_keyword(&words, "brush"))
            return read_event(reader, &words, event);
        if (!read_brush(&words, &reader->brush))
            break;
    }
    return false;
}

bool stroke_reader_next(struct stroke_reader *reader, struct stroke_event *event, struct problem *problem)
{
    *event = (struct stroke_event){.kind = STROKE_CONTACT};
    if (read_next(reader, event, problem))
        return true;
    lines_locate(&reader->lines, problem);
    return false;
}
