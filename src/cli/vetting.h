#pragma once

#include "settings/settings.h"
#include "util/problem.h"

/* What a setting's range cannot tell. The daemon runs on past these faults, so staff must hear of them. */
bool vetting_try_files(const struct settings *settings, struct problem *problem);
bool vetting_try_addresses(const struct osc_settings *osc, struct problem *problem);
