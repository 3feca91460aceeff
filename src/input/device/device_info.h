#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Devices that may paint at once. Any more are reported and ignored. */
#define DEVICE_LIMIT 32

/* Where two devices report one touch, the earlier kind is believed. */
enum device_kind { DEVICE_PEN, DEVICE_PANEL, DEVICE_POINTER, DEVICE_MOUSE };

struct device_info {
    uint32_t serial; /* tells it from every other device, and from itself when plugged in again */
    enum device_kind kind;
    uint16_t vendor, product;
    char name[64];
    char node[16]; /* event3 */
};

static inline const char *device_kind_name(enum device_kind kind)
{
    static const char *const names[] = {"pen", "touch panel", "absolute pointer", "mouse"};
    return names[kind];
}
