#pragma once

#include <signal.h>
#include <stdbool.h>
#include <termios.h>

/* The kernel sends these when somebody asks for another virtual console, and when ours is in front again. */
#define CONSOLE_LEAVE_SIGNAL SIGRTMIN
#define CONSOLE_RETURN_SIGNAL (SIGRTMIN + 1)

/* The terminal on standard input, if any: a virtual console behind the picture, or a remote login. */
struct console {
    bool is_kiosk;
    bool is_virtual;
    bool reads_keys;
    struct termios saved;
};

/*
 * Keeps the console's text and cursor off the screen. A kiosk also switches to its console and turns the
 * keyboard off there, so that no key reaches a login or leaves the show. It blocks the two signals, so call
 * it before any thread starts.
 */
void console_take(struct console *console, bool is_kiosk);
void console_restore(struct console *console);

/* Answers CONSOLE_LEAVE_SIGNAL. Let go of the card first. */
void console_allow_switch(void);

/* Call when standard input is readable. True for Esc, and when the terminal has gone. */
bool console_asks_to_quit(void);
