#pragma once

#include <json-c/json.h>

#include "daemon/steward.h"

/* The answer to "status". docs/control.md lists its members. */
json_object *report_status(const struct steward *steward);
