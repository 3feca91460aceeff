#pragma once

#include "input/device/sample.h"

/* Puts samples on the sheet. */
struct placement {
    struct affine screen_to_sheet;
    struct vec2 sheet_mm;
    struct vec2 mouse_mm; /* all mice move this one point, in the sheet's directions however it is turned */
    int64_t epoch_ns;     /* CLOCK_MONOTONIC at the engine's time 0 */
    struct brush_spec brush;
};

/* From the panel to the screen. Not for a mouse. */
struct sample placement_calibrate(const struct affine *calibration, const struct sample *sample);

struct contact placement_apply(struct placement *placement, const struct sample *sample);
