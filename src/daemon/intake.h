#pragma once

#include "input/device/seat.h"
#include "input/device/sieve.h"

struct intake_sink {
    sample_handler *take_sample; /* sieved, and not yet calibrated */
    void (*take_key)(void *context, const char *key);
    void *context;
};

/* Knows the devices that are plugged in and their calibrations, and hands on what visitors do with them. */
struct intake {
    struct seat *seat;
    struct intake_sink sink;
    struct sieve sieve;
    struct source {
        struct device_info device;
        struct affine calibration;
    } sources[DEVICE_LIMIT];
    int source_count;
    bool has_had_surface;
};

/* Logs why it fails. Finish it either way. */
bool intake_init(struct intake *intake, struct intake_sink sink);
void intake_finish(struct intake *intake);

/* Hands on all that waits. */
void intake_read(struct intake *intake);

/* From a device that libinput does not know. */
void intake_take(struct intake *intake, const struct seat_event *event);

/* NULL if the device has gone. */
struct source *intake_find(struct intake *intake, uint32_t serial);

/* Anything but a mouse: something that lies on the screen. */
bool intake_has_surface(const struct intake *intake);
bool intake_is_lost(const struct intake *intake);

/* Applies it, and keeps it for that model of device. False if it cannot be kept. */
bool source_calibrate(struct source *source, const struct affine *map);
