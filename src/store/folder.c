#include "store/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct {
    const char *of_service, *of_user; /* environment variables */
    const char *in_home, *of_system;
} places[] = {
    [FOLDER_STATE] = {"STATE_DIRECTORY", "XDG_STATE_HOME", ".local/state", "/var/lib"},
    [FOLDER_CACHE] = {"CACHE_DIRECTORY", "XDG_CACHE_HOME", ".cache", "/var/cache"},
    [FOLDER_RUNTIME] = {"RUNTIME_DIRECTORY", "XDG_RUNTIME_DIR", NULL, "/run"},
};

static const char *absolute_path_in(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value == '/' ? value : NULL;
}

struct path folder_path(enum folder folder, const char *name)
{
    const char *service = absolute_path_in(places[folder].of_service);
    const char *user = absolute_path_in(places[folder].of_user);
    const char *home = absolute_path_in("HOME");
    struct path path;
    if (service)
        snprintf(path.text, sizeof path.text, "%s/%s", service, name);
    else if (!user && home && places[folder].in_home)
        snprintf(path.text, sizeof path.text, "%s/%s/moyun/%s", home, places[folder].in_home, name);
    else
        snprintf(path.text, sizeof path.text, "%s/moyun/%s", user ? user : places[folder].of_system, name);
    return path;
}

void folder_make(enum folder folder)
{
    struct path path = folder_path(folder, "");
    for (char *slash = path.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path.text, 0750);
        *slash = '/';
    }
}
