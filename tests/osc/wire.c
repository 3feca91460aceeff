#include "wire.h"

#include <lo/lo.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

static void add_word(lo_message message, const char *word)
{
    char *end;
    long whole = strtol(word, &end, 10);
    if (!*end) {
        lo_message_add_int32(message, (int32_t)whole);
        return;
    }
    float real = strtof(word, &end);
    if (*end)
        lo_message_add_string(message, word);
    else
        lo_message_add_float(message, real);
}

static lo_message read_message(char *text, const char **address)
{
    lo_message message = lo_message_new();
    char *word = strtok_r(text, " ", &text);
    if (word && *word == '/') {
        *address = word;
        word = strtok_r(NULL, " ", &text);
    }
    for (; word; word = strtok_r(NULL, " ", &text))
        add_word(message, word);
    return message;
}

struct packet packet_of(const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    assert_true(vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text);
    va_end(arguments);
    bool is_bundle = strchr(text, ';');
    const char *address = "";
    lo_bundle bundle = lo_bundle_new(LO_TT_IMMEDIATE);
    for (char *rest = text; rest;) {
        lo_message message = read_message(strsep(&rest, ";"), &address);
        lo_bundle_add_message(bundle, address, message);
    }
    struct packet packet;
    assert_true(lo_bundle_length(bundle) <= sizeof packet.bytes);
    if (is_bundle)
        lo_bundle_serialise(bundle, packet.bytes, &packet.size);
    else
        lo_message_serialise(lo_bundle_get_message(bundle, 0, NULL), address, packet.bytes, &packet.size);
    lo_bundle_free_recursive(bundle);
    return packet;
}
