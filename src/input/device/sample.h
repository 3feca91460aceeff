#pragma once

#include "input/contact.h"
#include "input/device/device_info.h"

#define NS_PER_US INT64_C(1000)
#define MOUSE_PX_ACROSS_SHEET 1920

/* What a device reported, before anyone knows where on the sheet that is. */
struct sample {
    uint32_t id;
    uint32_t serial; /* of its device */
    enum device_kind kind;
    enum contact_phase phase;
    int64_t time_ns;      /* CLOCK_MONOTONIC */
    struct vec2 position; /* 0 to 1 across and down the screen; from a mouse, the pixels that it moved */
    float pressure, size_mm;
    struct vec2 tilt_deg; /* towards the screen's right and bottom */
    bool hovers;          /* a mouse moved with its button up */
    bool is_eraser;
};

typedef void sample_handler(void *context, const struct sample *sample);
