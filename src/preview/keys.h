#pragma once

#include <SDL_keycode.h>

#include "preview/preview.h"

#define KEYS_LEGEND \
    "C clear     D draw     S save     R record     P paper     V debug view     F full screen     Q quit"

void keys_obey(struct preview *preview, SDL_Keycode key);

/* Paints the stroke file that the command named, as it is now, or else the demo. False if it is refused. */
bool keys_draw(struct preview *preview);
