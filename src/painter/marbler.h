#pragma once

#include "input/contact.h"

/* Composes a marbling, of taps and stirs, and hands over its contacts in time order, from time 0. */
void marbler_compose(uint32_t seed, struct vec2 sheet_mm, contact_handler *handler, void *context);
