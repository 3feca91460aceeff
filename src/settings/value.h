#pragma once

#include "settings/table.h"
#include "util/problem.h"

struct setting_text {
    char text[160];
};

/* The row for a key. For an unknown one it gives NULL, and the problem names the nearest. */
const struct setting *setting_find(const char *key, struct problem *problem);

/* A refused value changes nothing. */
bool setting_parse(const struct setting *setting, struct settings *settings, const char *value,
                   struct problem *problem);

/* Reads back as the very same value. */
struct setting_text setting_format(const struct setting *setting, const struct settings *settings);

/* What it accepts, in words: "50 to 2000 mm". */
struct setting_text setting_range(const struct setting *setting);

/* The key after its section. */
const char *setting_name(const struct setting *setting);
struct setting_text setting_section(const struct setting *setting);
bool setting_opens_section(const struct setting *setting);

/* Find, then parse. */
bool settings_set(struct settings *settings, const char *key, const char *value, struct problem *problem);

/* The same from "section.key=value". */
bool settings_assign(struct settings *settings, const char *assignment, struct problem *problem);
