#include "cli/vetting.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

#include "daemon/courier.h"
#include "input/osc/endpoint.h"
#include "seal/carving.h"

static bool try_drawings(const char *path, struct problem *problem)
{
    DIR *folder = opendir(path);
    if (!folder)
        return problem_refuse(problem, "attract.folder: cannot read %s: %s", path, strerror(errno));
    closedir(folder);
    return true;
}

bool vetting_try_files(const struct settings *settings, struct problem *problem)
{
    return carving_make(&(struct seal_face){0}, &settings->seal, problem) &&
           courier_check_settings(&settings->keep, problem) &&
           (!*settings->attract.folder || try_drawings(settings->attract.folder, problem));
}

bool vetting_try_addresses(const struct osc_settings *osc, struct problem *problem)
{
    struct endpoint endpoint;
    if (!endpoint_parse(&endpoint, osc->address, osc->port, problem))
        return problem_refuse(problem, "osc.address: %s", problem->text);
    return !*osc->send_to || endpoint_parse_with_port(&endpoint, osc->send_to, problem) ||
           problem_refuse(problem, "osc.send_to: %s", problem->text);
}
