#pragma once

#include <libxml/tree.h>
#include <stdbool.h>

#define SIZE_LIMIT_MIB 32
#define NESTING_LIMIT 256 /* libxml2's own */
#define ELEMENT_LIMIT 200000
#define MASK_LIMIT 500 /* each is drawn as a picture of the whole page */

/* Whether the drawing keeps within the limits once every link is replaced by what it names. Logs why not. */
bool expansion_check(const char *path, xmlNode *root);
