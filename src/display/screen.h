#pragma once

#include "display/mode.h"

/* A monitor, the mode to drive it in, and the parts of the card that lead to it. */
struct screen {
    char name[32]; /* as the kernel has it: HDMI-A-1 */
    uint32_t connector_id, crtc_id, plane_id;
    drmModeModeInfo mode;
    bool is_certain; /* some connectors cannot tell whether anything is plugged in */
};

struct screen_search {
    const struct display_settings *settings;
    uint32_t favourite_connector_id; /* wins among equals, so a second monitor does not steal the picture */
    bool probes;                     /* ask the monitors again, which can take a tenth of a second each */
};

bool screen_find(struct screen *screen, int card_fd, const struct screen_search *search);
