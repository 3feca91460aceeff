#pragma once

#include "input/contact.h"
#include "util/random.h"
#include "wells/layout.h"

/* What a plain brush becomes in a well, or in none. No two dips are quite alike. */
struct brush_spec dip_brush(struct brush_spec plain, enum well well, const struct settings *settings,
                            struct random *random);
