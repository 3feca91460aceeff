/* liblo reads the messages. It opens a bundle only for a server of its own, so that is done here. */
#include "input/osc/packet.h"

#include <arpa/inet.h>
#include <math.h>
#include <string.h>

#define BUNDLE_MARK "#bundle"
enum { BUNDLE_HEAD_BYTES = 16, DEPTH_LIMIT = 8 };

struct unpacker {
    osc_handler *handler;
    void *context;
    struct problem *problem;
};

static bool unpack_message(const struct unpacker *unpacker, char *bytes, size_t size)
{
    lo_message parsed = bytes[0] == '/' ? lo_message_deserialise(bytes, size, NULL) : NULL;
    if (!parsed)
        return problem_refuse(unpacker->problem, "a packet is not valid OSC");
    const struct osc_message message = {bytes, lo_message_get_types(parsed), lo_message_get_argv(parsed),
                                        lo_message_get_argc(parsed)};
    unpacker->handler(unpacker->context, &message);
    lo_message_free(parsed);
    return true;
}

static bool unpack(const struct unpacker *unpacker, char *bytes, size_t size, int depth)
{
    if (size == 0 || size % 4)
        return problem_refuse(unpacker->problem, "a packet is not valid OSC: it has %zu bytes", size);
    if (size < BUNDLE_HEAD_BYTES || memcmp(bytes, BUNDLE_MARK, sizeof BUNDLE_MARK) != 0)
        return unpack_message(unpacker, bytes, size);
    if (depth == DEPTH_LIMIT)
        return problem_refuse(unpacker->problem, "bundles may be nested only %d deep", DEPTH_LIMIT);
    for (size_t at = BUNDLE_HEAD_BYTES; at < size;) {
        uint32_t length;
        memcpy(&length, bytes + at, sizeof length);
        length = ntohl(length);
        at += sizeof length;
        if (length > size - at)
            return problem_refuse(unpacker->problem, "a bundle is cut short");
        if (!unpack(unpacker, bytes + at, length, depth + 1))
            return false;
        at += length;
    }
    return true;
}

bool osc_unpack(char *bytes, size_t size, osc_handler *handler, void *context, struct problem *problem)
{
    return unpack(&(struct unpacker){handler, context, problem}, bytes, size, 0);
}

bool osc_number(const struct osc_message *message, int index, double *number)
{
    lo_type type = index < message->count ? (lo_type)message->types[index] : LO_NIL;
    if (type == LO_TRUE || type == LO_FALSE)
        *number = type == LO_TRUE;
    else
        *number = lo_is_numerical_type(type) ? (double)lo_hires_val(type, message->arguments[index]) : NAN;
    return isfinite(*number);
}

bool osc_numbers(const struct osc_message *message, int first, int least, int most, double *numbers)
{
    int count = message->count - first;
    bool are_numbers = count >= least && count <= most;
    for (int i = 0; i < count && are_numbers; i++)
        are_numbers = osc_number(message, first + i, &numbers[i]);
    return are_numbers;
}

const char *osc_text(const struct osc_message *message, int index)
{
    bool is_text = index < message->count && lo_is_string_type((lo_type)message->types[index]);
    return is_text ? (const char *)message->arguments[index] : NULL;
}
