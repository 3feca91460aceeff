#pragma once

#include <libinput.h>

#include "input/device/sample.h"

/* One touch panel, pen or pointer. It turns libinput's events into samples. */
struct device;

/* NULL if the device cannot paint. `serial` tells it from every other device. */
struct device *device_create(struct libinput_device *source, uint32_t serial);
void device_destroy(struct device *device);

const struct device_info *device_info(const struct device *device);

/* False if the event means nothing to a sheet of paper. */
bool device_translate(struct device *device, struct libinput_event *event, struct sample *sample);
