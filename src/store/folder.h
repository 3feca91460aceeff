#pragma once

#include <limits.h>

/* Where the daemon keeps things: in the folders that systemd gives the service, or else in the user's. */
enum folder { FOLDER_STATE, FOLDER_CACHE, FOLDER_RUNTIME };

struct path {
    char text[PATH_MAX];
};

/* An empty name gives the folder itself. */
struct path folder_path(enum folder folder, const char *name);

/* If it cannot be made, whatever uses it next says why. */
void folder_make(enum folder folder);
