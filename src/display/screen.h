#pragma once

#include "display/mode.h"

#define SCREEN_NAME_SIZE 32

/* A monitor, the mode to drive it in, and the parts of the card that lead to it. */
struct screen {
    char name[SCREEN_NAME_SIZE]; /* as the kernel has it: HDMI-A-1 */
    uint32_t connector_id, crtc_id, plane_id;
    drmModeModeInfo mode;
    bool is_certain; /* some connectors cannot tell whether anything is plugged in */
};

struct screen_search {
    const char *connector; /* the only one that will do; empty for any */
    const char *shunned;   /* one that will not; empty for none */
    struct display_mode_setting mode;
    uint32_t favourite_connector_id; /* wins among equals, so a second monitor does not steal the picture */
    struct screen taken;             /* parts of the card that another screen keeps; zeros for none */
    bool probes;                     /* ask the monitors again, which can take a tenth of a second each */
};

/* For the screen that is touched. */
struct screen_search screen_search_for_table(const struct display_settings *settings, bool probes);

bool screen_find(struct screen *screen, int card_fd, const struct screen_search *search);

void screen_name_connector(const drmModeConnector *connector, char name[SCREEN_NAME_SIZE]);
