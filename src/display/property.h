#pragma once

#include <stdint.h>

struct property {
    uint32_t id; /* 0 if the object has none of that name */
    uint64_t value;
};

/* Asks the kernel, and allocates: not for a steady frame. */
struct property property_find(int card_fd, uint32_t object_id, const char *name);
