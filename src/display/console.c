#include "display/console.h"

#include <errno.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "util/log.h"
#include "util/maths.h"

#define LOGIN_CONSOLE 1
#define ESCAPE '\033'

static void command(unsigned long request, unsigned long argument)
{
    if (ioctl(STDIN_FILENO, request, argument) < 0)
        log_warning("cannot control the text console: %s", strerror(errno));
}

static void show_text_and_die(int signal_number)
{
    ioctl(STDIN_FILENO, KDSETMODE, KD_TEXT);
    raise(signal_number);
}

/* The kernel does not switch away from a console in graphics mode, so a crash would lock its user out. */
static void show_text_on_crash(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
    const struct sigaction action = {.sa_handler = show_text_and_die, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < LENGTH(crashes); i++)
        sigaction(crashes[i], &action, NULL);
}

/* Left to itself, the kernel ignores every request to leave a console in graphics mode. */
static void hear_of_switches(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, CONSOLE_LEAVE_SIGNAL);
    sigaddset(&signals, CONSOLE_RETURN_SIGNAL);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    const struct vt_mode mode = {
        .mode = VT_PROCESS, .relsig = (short)CONSOLE_LEAVE_SIGNAL, .acqsig = (short)CONSOLE_RETURN_SIGNAL};
    command(VT_SETMODE, (uintptr_t)&mode);
}

void console_allow_switch(void)
{
    command(VT_RELDISP, 1);
}

static void lock_in(void)
{
    struct stat terminal;
    command(KDSKBMODE, K_OFF);
    if (fstat(STDIN_FILENO, &terminal) == 0)
        command(VT_ACTIVATE, minor(terminal.st_rdev));
}

/* The keys that suspend or abort a program would leave the shell unusable. */
static bool read_single_keys(struct termios *saved)
{
    if (tcgetattr(STDIN_FILENO, saved) < 0)
        return false;
    struct termios keys = *saved;
    keys.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    keys.c_cc[VMIN] = 1;
    keys.c_cc[VSUSP] = keys.c_cc[VQUIT] = _POSIX_VDISABLE;
    return tcsetattr(STDIN_FILENO, TCSANOW, &keys) == 0;
}

void console_take(struct console *console, bool is_kiosk)
{
    *console = (struct console){.is_kiosk = is_kiosk};
    if (tcgetpgrp(STDIN_FILENO) != getpgrp())
        return; /* no terminal, or a background job */
    int mode;
    console->is_virtual = ioctl(STDIN_FILENO, KDGETMODE, &mode) == 0;
    console->reads_keys = !is_kiosk && read_single_keys(&console->saved);
    if (!console->is_virtual)
        return;
    if (is_kiosk)
        lock_in();
    else
        show_text_on_crash();
    hear_of_switches();
    command(KDSETMODE, KD_GRAPHICS);
}

void console_restore(struct console *console)
{
    if (console->reads_keys)
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &console->saved);
    if (console->is_virtual) {
        command(VT_SETMODE, (uintptr_t) & (struct vt_mode){.mode = VT_AUTO});
        command(KDSETMODE, KD_TEXT);
    }
    if (console->is_virtual && console->is_kiosk) {
        command(KDSKBMODE, K_UNICODE);
        command(VT_ACTIVATE, LOGIN_CONSOLE);
    }
    *console = (struct console){0};
}

/* Arrows and function keys begin with an escape too, but more follows in the same read. */
bool console_asks_to_quit(void)
{
    char keys[256];
    ssize_t count = read(STDIN_FILENO, keys, sizeof keys);
    return count <= 0 || keys[count - 1] == ESCAPE;
}
