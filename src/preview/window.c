#include "preview/window.h"

#include <SDL.h>

#include "gpu/context.h"
#include "util/log.h"

#define DESKTOP_SHARE 0.85F
#define LEAST_SIDE 240

static bool start_sdl(void)
{
    SDL_SetHint(SDL_HINT_OPENGL_ES_DRIVER, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    return SDL_Init(SDL_INIT_VIDEO) == 0;
}

static void ask_for_gles(void)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 1);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

static bool open_window(struct window *window, struct extent picture)
{
    SDL_Rect desktop;
    if (!start_sdl() || SDL_GetDisplayUsableBounds(0, &desktop) != 0)
        return false;
    float room = fminf(DESKTOP_SHARE * desktop.w / picture.width_px,
                       (DESKTOP_SHARE * desktop.h - CAPTION_HEIGHT) / picture.height_px);
    struct extent sheet = extent_at_width(picture, (int)(fminf(room, 1) * picture.width_px));
    ask_for_gles();
    window->handle = SDL_CreateWindow("Moyun preview", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      sheet.width_px, sheet.height_px + CAPTION_HEIGHT,
                                      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    return window->context;
}

bool window_init(struct window *window, struct extent picture)
{
    *window = (struct window){0};
    /* With no desktop, SDL would draw off screen without a word, or take over the console. */
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY")) {
        log_error(
            "there is no desktop here; 'moyun run' paints on a bare screen, and 'moyun render' on none");
        return false;
    }
    SDL_setenv("SDL_VIDEODRIVER", getenv("DISPLAY") ? "x11" : "wayland", false);
    if (!open_window(window, picture)) {
        log_error("cannot open a window with OpenGL ES 3.1: %s", SDL_GetError());
        return false;
    }
    log_debug("rendering on %s", gpu_renderer_name());
    SDL_SetWindowMinimumSize(window->handle, LEAST_SIDE, LEAST_SIDE);
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); /* an input method would keep the letter keys to itself */
    window_measure(window);
    return true;
}

void window_finish(struct window *window)
{
    caption_finish(&window->caption);
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

static float scale_of(const struct window *window)
{
    return (float)window->size.width_px / window->pointer.window_size.x;
}

void window_measure(struct window *window)
{
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    SDL_GL_GetDrawableSize(window->handle, &window->size.width_px, &window->size.height_px);
    window->pointer.window_size = (struct vec2){(float)width, (float)height};
    int caption_px = clampi((int)(CAPTION_HEIGHT * scale_of(window)), 0, window->size.height_px - 1);
    window->pointer.caption_share = (float)caption_px / (float)window->size.height_px;
    window->output = (struct output){.width_px = window->size.width_px,
                                     .height_px = window->size.height_px - caption_px,
                                     .breathes = true,
                                     .is_live = true};
}

void window_show(struct window *window, const struct caption_text *words)
{
    caption_draw(&window->caption, words, window->size, scale_of(window));
    SDL_GL_SwapWindow(window->handle);
}

void window_toggle_full_screen(struct window *window)
{
    bool is_full = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->handle, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
