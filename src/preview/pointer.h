#pragma once

#include <SDL_events.h>

#include "input/device/sample.h"

/* Turns a window's mouse and touch events into samples. SDL2 reports a pen as a mouse. */
struct pointer {
    struct vec2 window_size; /* in the units of mouse events, which may not be pixels */
    float caption_share;     /* of the window's height, at the top */
    int held_button;         /* 0 for none */
};

/* False if the event paints nothing. The caller sets the time. */
bool pointer_sample(struct pointer *pointer, const SDL_Event *event, struct sample *sample);
