#pragma once

#include "daemon/intake.h"
#include "daemon/show_status.h"
#include "daemon/targets.h"

/* Leads a technician from target to target, stores the result and then shows live touches. Zeros is idle. */
struct calibrator {
    struct calibration_status status;
    struct slate slate;
    int64_t deadline_ns;
    uint32_t serial; /* of the device that touched the first target */
    int done;
    struct vec2 touches[TARGET_COUNT];
    bool is_pressed;
    uint32_t contact_id;
};

void calibrator_start(struct calibrator *calibrator, const struct output *output, int64_t now_ns);

/* Harmless when it is not active. `reason` is told only if nothing was stored yet. */
void calibrator_stop(struct calibrator *calibrator, const char *reason);

/* The table then shows its slate, and every sample goes to it. */
bool calibrator_is_active(const struct calibrator *calibrator);
void calibrator_take(struct calibrator *calibrator, struct source *source, const struct sample *sample);
