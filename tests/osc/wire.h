#pragma once

#include <stddef.h>

struct packet {
    _Alignas(8) char bytes[8192];
    size_t size;
};

/*
 * From messages such as "/a 1 0.5 word", whose words are integers, floats and strings. Several, between
 * semicolons, make a bundle; one with no address takes the last one's.
 */
__attribute__((format(printf, 1, 2))) struct packet packet_of(const char *format, ...);
