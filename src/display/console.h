#pragma once

#include <stdbool.h>
#include <termios.h>

/* The terminal on standard input, if there is one: a virtual console behind the picture, or a remote login.
 */
struct console {
    bool is_kiosk;
    bool is_virtual;
    bool reads_keys;
    struct termios saved;
};

/*
 * Keeps the console's text and cursor off the screen. A kiosk also switches to its console and turns the
 * keyboard off there, so that no key reaches a login or leaves the show.
 */
void console_take(struct console *console, bool is_kiosk);
void console_restore(struct console *console);

/* Call when standard input is readable. True for Esc, and when the terminal has gone. */
bool console_asks_to_quit(void);
