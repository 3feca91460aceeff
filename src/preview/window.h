#pragma once

#include <SDL_video.h>

#include "preview/caption.h"
#include "preview/pointer.h"
#include "render/output.h"

/* A desktop window with a GLES 3.1 context: a caption, and under it the sheet. */
struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    struct extent size;
    struct output output; /* the part under the caption */
    struct caption caption;
    struct pointer pointer;
};

/* Opens as large as suits the picture and the desktop. Logs why it fails. Finish it either way. */
bool window_init(struct window *window, struct extent picture);
void window_finish(struct window *window);

/* Follows a change of size. */
void window_measure(struct window *window);

/* Adds the caption to what has been drawn, and shows both. */
void window_show(struct window *window, const struct caption_text *words);

void window_toggle_full_screen(struct window *window);
