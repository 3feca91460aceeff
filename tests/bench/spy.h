#pragma once

#include <stdint.h>

/* Sits between the engine and GL, by the linker's --wrap, and counts the work that each program is given. */
struct spied_program {
    char name[48];
    unsigned id;
    int64_t calls, invocations;
    int64_t dab_visits; /* by all invocations, for a program that loops over dabs */
};

struct spy {
    struct spied_program programs[64];
    int count;
    struct spied_program *current;
    double texture_bytes;
    int64_t allocations; /* by the project's own code */
};

extern struct spy spy;

void spy_reset(void);

/* Dispatches and draws since the last reset. */
int64_t spy_calls(void);

/* These print what boards.py reads: what the driver says of compiling, and the work in a mean frame. */
void spy_listen_to_driver(void);
void spy_print(int frames);
