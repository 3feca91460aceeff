#pragma once

#include <libxml/tree.h>

/* Empties every element that a brush cannot paint or that names another file, and warns once of each kind. */
void omissions_remove(const char *path, xmlDoc *xml);
