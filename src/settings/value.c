#include "settings/value.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/maths.h"
#include "util/text.h"

enum { VALUE_LIMIT = 256, MODE_SIDE_LIMIT = 16384, MODE_RATE_LIMIT = 1000 };

static_assert(sizeof(enum paper_kind) == sizeof(uint32_t), "choices are stored as 32-bit numbers");

const char *setting_name(const struct setting *setting)
{
    return strchr(setting->key, '.') + 1;
}

bool setting_opens_section(const struct setting *setting)
{
    size_t length = (size_t)(setting_name(setting) - setting->key);
    return setting == settings_table || strncmp(setting->key, setting[-1].key, length) != 0;
}

/* A name in the wrong section, or without its unit, is nearer than its spelling says. */
static int distance_to(const struct setting *setting, const char *key)
{
    const char *dot = strrchr(key, '.');
    const char *name = dot ? dot + 1 : key;
    if (*name && strncasecmp(setting->key, key, strlen(key)) == 0)
        return 0;
    int whole = text_distance(key, setting->key);
    int moved = text_distance(name, setting_name(setting)) + 2;
    return whole < moved ? whole : moved;
}

static const struct setting *nearest_to(const char *key)
{
    const struct setting *nearest = settings_table;
    for (size_t i = 1; i < settings_count; i++) {
        if (distance_to(&settings_table[i], key) < distance_to(nearest, key))
            nearest = &settings_table[i];
    }
    return nearest;
}

const struct setting *setting_find(const char *key, struct problem *problem)
{
    for (size_t i = 0; i < settings_count; i++) {
        if (text_same_name(key, settings_table[i].key))
            return &settings_table[i];
    }
    const struct setting *nearest = nearest_to(key);
    problem_describe(problem, "unknown setting '%.80s'; the nearest is %s (%s)", key, nearest->key,
                     setting_range(nearest).text);
    return NULL;
}

static bool may_be_unset(const struct setting *setting)
{
    return setting->type != SETTING_CHOICE &&
           (strcmp(setting->initial, "auto") == 0 || strcmp(setting->initial, "none") == 0);
}

static uint32_t choice_value(const struct setting *setting, uint32_t index)
{
    const char *choice = setting->choices[index];
    return isdigit((unsigned char)*choice) ? (uint32_t)strtoul(choice, NULL, 10) : index;
}

static bool parse_number(const struct setting *setting, const char *text, void *field)
{
    long double parsed;
    if (!text_to_number(text, &parsed))
        return false;
    double number = (double)parsed;
    if (number < setting->low || number > setting->high)
        return false;
    if (setting->type == SETTING_REAL)
        *(float *)field = (float)parsed;
    else if (number == floor(number))
        *(uint32_t *)field = (uint32_t)number;
    else
        return false;
    return true;
}

static bool parse_choice(const struct setting *setting, const char *text, uint32_t *field)
{
    for (uint32_t i = 0; setting->choices[i]; i++) {
        if (text_same_name(text, setting->choices[i])) {
            *field = choice_value(setting, i);
            return true;
        }
    }
    return false;
}

static bool parse_text(const struct setting *setting, const char *text, char *field)
{
    /* Whatever is taken must read back from a config file. */
    bool is_plain = setting->is_phrase
                        ? !strpbrk(text, "\t\r\n\"") && !strchr("'#; ", *text) && !strstr(text, " #") &&
                              !strstr(text, " ;") && text[strlen(text) - 1] != ' '
                        : !strpbrk(text, " \t\r\n\"'#;");
    if (!*text || strlen(text) >= setting->size || !is_plain || text_quote_size(text))
        return false;
    strncpy(field, text, setting->size);
    return true;
}

static bool parse_rate(char *text, float *rate_hz)
{
    char *unit = strcasestr(text, "hz");
    if (unit && !unit[2])
        *unit = '\0';
    long double rate;
    if (!text_to_number(text_trim(text), &rate) || rate < 1 || rate > MODE_RATE_LIMIT)
        return false;
    *rate_hz = (float)rate;
    return true;
}

static bool parse_mode(char *text, struct display_mode_setting *field)
{
    struct display_mode_setting mode = {0};
    const char *size = strsep(&text, "@");
    if (!text_to_size(size, &mode.width, &mode.height) || (text && !parse_rate(text, &mode.refresh_hz)))
        return false;
    if (mode.width < 1 || mode.height < 1 || mode.width > MODE_SIDE_LIMIT || mode.height > MODE_SIDE_LIMIT)
        return false;
    *field = mode;
    return true;
}

static bool parse_field(const struct setting *setting, char *text, void *field)
{
    if (may_be_unset(setting) && text_same_name(text, setting->initial)) {
        memset(field, 0, setting->size);
        return true;
    }
    switch (setting->type) {
    case SETTING_REAL:
    case SETTING_WHOLE:
        return parse_number(setting, text, field);
    case SETTING_CHOICE:
        return parse_choice(setting, text, field);
    case SETTING_TEXT:
        return parse_text(setting, text, field);
    case SETTING_MODE:
        return parse_mode(text, field);
    }
    return false;
}

static const char *hint_for(const struct setting *setting, const char *value)
{
    if ((*value == '"' || *value == '\'') && !strchr(value + 1, *value))
        return " (the quote is not closed; a # or ; after a space starts a comment, even in quotes)";
    return setting->type == SETTING_TEXT ? "" : text_number_hint(value);
}

bool setting_parse(const struct setting *setting, struct settings *settings, const char *value,
                   struct problem *problem)
{
    char copy[VALUE_LIMIT];
    bool fits = snprintf(copy, sizeof copy, "%s", value) < (int)sizeof copy;
    if (fits && parse_field(setting, text_unquote(copy), (char *)settings + setting->offset))
        return true;
    return problem_refuse(problem, "%s cannot be '%.80s'; it takes %s%s%s", setting->key, value,
                          setting->type == SETTING_REAL ? "a number from " : "", setting_range(setting).text,
                          hint_for(setting, value));
}

__attribute__((format(printf, 2, 3))) static void append(struct setting_text *out, const char *format, ...)
{
    size_t used = strlen(out->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->text + used, sizeof out->text - used, format, arguments);
    va_end(arguments);
}

struct setting_text setting_section(const struct setting *setting)
{
    struct setting_text out = {""};
    append(&out, "%.*s", (int)strcspn(setting->key, "."), setting->key);
    return out;
}

static void append_choice(struct setting_text *out, const struct setting *setting, const uint32_t *field)
{
    for (uint32_t i = 0; setting->choices[i]; i++) {
        if (choice_value(setting, i) == *field)
            append(out, "%s", setting->choices[i]);
    }
}

static void append_mode(struct setting_text *out, const struct display_mode_setting *mode)
{
    append(out, "%dx%d", mode->width, mode->height);
    if (mode->refresh_hz > 0)
        append(out, "@%s", text_of_float(mode->refresh_hz).text);
}

static bool is_unset(const struct setting *setting, const void *field)
{
    return may_be_unset(setting) &&
           (setting->type == SETTING_TEXT ? !*(const char *)field : !*(const uint32_t *)field);
}

struct setting_text setting_format(const struct setting *setting, const struct settings *settings)
{
    const void *field = (const char *)settings + setting->offset;
    struct setting_text out = {""};
    if (is_unset(setting, field))
        append(&out, "%s", setting->initial);
    else if (setting->type == SETTING_REAL)
        append(&out, "%s", text_of_float(*(const float *)field).text);
    else if (setting->type == SETTING_WHOLE)
        append(&out, "%u", *(const uint32_t *)field);
    else if (setting->type == SETTING_CHOICE)
        append_choice(&out, setting, field);
    else if (setting->type == SETTING_MODE)
        append_mode(&out, field);
    else
        append(&out, "%s", (const char *)field);
    return out;
}

static void append_choices(struct setting_text *out, const char *const *choices)
{
    append(out, "%s", choices[0]);
    for (int i = 1; choices[i]; i++)
        append(out, "%s%s", choices[i + 1] ? ", " : " or ", choices[i]);
}

struct setting_text setting_range(const struct setting *setting)
{
    struct setting_text out = {""};
    if (may_be_unset(setting))
        append(&out, "%s, or ", setting->initial);
    if (setting->type == SETTING_REAL)
        append(&out, "%g to %g", setting->low, setting->high);
    else if (setting->type == SETTING_WHOLE)
        append(&out, "a whole number from %.0f to %.0f", setting->low, setting->high);
    else if (setting->type == SETTING_CHOICE)
        append_choices(&out, setting->choices);
    else if (setting->type == SETTING_MODE)
        append(&out, "WIDTHxHEIGHT with an optional @HZ");
    else
        append(&out, setting->is_phrase ? "text of up to %zu bytes" : "one word of up to %zu characters",
               setting->size - 1);
    if (setting->unit)
        append(&out, " %s", setting->unit);
    return out;
}

bool settings_set(struct settings *settings, const char *key, const char *value, struct problem *problem)
{
    const struct setting *setting = setting_find(key, problem);
    return setting && setting_parse(setting, settings, value, problem);
}

bool settings_assign(struct settings *settings, const char *assignment, struct problem *problem)
{
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return problem_refuse(problem, "expected section.key=value, not '%.80s'", assignment);
    char key[VALUE_LIMIT];
    snprintf(key, sizeof key, "%.*s", (int)(equals - assignment), assignment);
    return settings_set(settings, text_trim(key), equals + 1, problem);
}

void settings_init(struct settings *settings)
{
    memset(settings, 0, sizeof *settings);
    struct problem problem;
    for (size_t i = 0; i < settings_count; i++)
        setting_parse(&settings_table[i], settings, settings_table[i].initial, &problem);
}
