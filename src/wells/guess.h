#pragma once

#include "wells/wells.h"

/* The station of whoever begins that stroke. */
int guess_station(const struct wells *wells, const struct contact *contact);
