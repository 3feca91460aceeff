#pragma once

#include <stddef.h>

/* Both end the process when memory runs out: a restart serves an exhibit better than limping on. */
void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *alloc_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
