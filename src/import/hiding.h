#pragma once

#include "import/mark.h"

/* Cuts away whatever a later opaque mark hides, since ink adds up and cannot be painted out. */
void hiding_cut(GArray *marks);
