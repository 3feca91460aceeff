#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "settings/settings.h"
#include "util/random.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

void assert_contains(const char *text, const char *part);

/* A cmocka setup and teardown that run a test inside an empty folder. */
int scratch_enter(void **state);
int scratch_leave(void **state);
#define scratch_test(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
void assert_file_holds(const char *path, const char *text);

int count_descriptors(void);

/* Every setting somewhere in its range. */
struct settings random_settings(struct random *random);

/* Overwrites a few bytes with ones that mean something to a parser. */
void damage(char *text, size_t size, struct random *random);
