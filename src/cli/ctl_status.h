#pragma once

#include <json-c/json.h>

/* The daemon's status, for a person. */
void ctl_status_print(json_object *status);
