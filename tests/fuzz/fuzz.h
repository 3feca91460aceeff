#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A file in memory that holds the input until the next call. */
const char *fuzz_file(const uint8_t *data, size_t size);

#define require(condition) ((condition) ? (void)0 : abort())
