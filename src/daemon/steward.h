#pragma once

#include "daemon/show.h"

struct settings_source {
    const char *config_path;                                          /* NULL for the default file */
    void (*override)(const void *context, struct settings *settings); /* lays on what outranks the file */
    const void *context;
};

/* Owns the settings and the show, and carries out commands from any source. A refused one changes nothing. */
struct steward {
    struct settings_source source;
    struct settings settings;
    struct problem config_fault; /* empty unless the config file was refused, and still is */
    struct problem remote_fault; /* empty unless a socket of osc.* cannot be opened */
    unsigned reload_count;
    struct show show;
};

/* A service comes up on the last good settings if the config file is bad. Otherwise that is logged, and
 * fails. */
bool steward_load(struct steward *steward, struct settings_source source, bool is_service);

bool steward_set(struct steward *steward, const char *key, const char *value, struct problem *problem);

/* It also undoes every steward_set(). */
bool steward_reload(struct steward *steward, struct problem *problem);

bool steward_clear(struct steward *steward, struct problem *problem);
bool steward_print(struct steward *steward, struct problem *problem);

/* Takes the score over, unless it refuses. An empty one ends the performance. */
bool steward_play(struct steward *steward, struct score *score, struct problem *problem);

/* Whether there is a sheet on a GPU, as the three above need. */
bool steward_has_sheet(const struct steward *steward, struct problem *problem);

/* What the technician should hear of, beside a lost display or touch panel. The texts are borrowed. */
struct complaints {
    const char *texts[7];
    int count;
};

struct complaints steward_complaints(const struct steward *steward);
