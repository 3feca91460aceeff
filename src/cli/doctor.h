#pragma once

#include <stdbool.h>

#include "settings/settings.h"

/* An examination of this box. It prints as it goes. */
struct doctor {
    struct settings settings;
    char daemon_card[80]; /* the card that a running moyun holds, if it could be asked */
    int problem_count;
};

void doctor_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* `remedy` is a command, or what to do by hand where there is none. */
void doctor_complain(struct doctor *doctor, const char *remedy, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define DOCTOR_JOIN_GROUPS "sudo usermod -aG video,render,input $USER, and log in again"

void doctor_examine_graphics(struct doctor *doctor);
void doctor_examine_input(struct doctor *doctor);
void doctor_examine_remote(struct doctor *doctor);
void doctor_examine_board(struct doctor *doctor);
