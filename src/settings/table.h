#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "settings/settings.h"

enum setting_type {
    SETTING_REAL,   /* float */
    SETTING_WHOLE,  /* int or uint32_t, never negative */
    SETTING_CHOICE, /* an enum in the order of `choices`, or an int if the choices are numbers */
    SETTING_TEXT,   /* char[] */
    SETTING_MODE,   /* struct display_mode_setting */
};

struct setting {
    const char *key; /* section.name */
    size_t offset, size;
    enum setting_type type;
    double low, high;
    const char *const *choices; /* ends with NULL */
    const char *unit;
    const char *initial; /* a setting that starts as "auto" or "none" also accepts that, as zeros */
    bool is_phrase;      /* text that may hold spaces */
    bool is_path;        /* in a config file, a relative one starts from that file's folder */
    bool is_look;        /* it changes the picture, so a stroke file may carry it */
    const char *help;
};

/* Keys of one section are together. */
extern const struct setting settings_table[];
extern const size_t settings_count;
