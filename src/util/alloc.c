#include "util/alloc.h"

#include <stdlib.h>

#include "util/log.h"

static void *or_exit(void *block)
{
    if (!block) {
        log_error("out of memory");
        exit(EXIT_FAILURE);
    }
    return block;
}

void *alloc_zeroed(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

void *alloc_resize(void *block, size_t count, size_t size)
{
    return or_exit(reallocarray(block, count ? count : 1, size));
}
