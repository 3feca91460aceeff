#pragma once

#include <stdint.h>

/* What the project's own code holds, counted by the linker's --wrap. The driver's share is left out. */
struct ledger {
    int64_t heap_bytes, peak_heap_bytes;
    int gl_objects;
};

struct ledger ledger_read(void);
