#pragma once

/*
 * Stands in for libdrm, GBM, EGL's windows, the seat, the log and the clock, so that the real show can meet
 * faults that no virtual machine produces. It draws with a real GLES driver. Time passes only when told to.
 */

#include <sys/types.h>

#include "input/device/seat.h"

#define FAKE_CARDS 3
#define FAKE_SCREENS 2 /* on each card: HDMI-A-1 and HDMI-A-2, with a CRTC and a plane each */
#define FAKE_FRAMEBUFFERS 64
#define FAKE_FOREVER INT32_MAX

enum allocation { BY_MODIFIERS = 1, BY_FLAGS = 2, BY_NO_FLAGS = 4 };

enum property { P_TYPE, P_FB_ID, P_CRTC_ID, P_ACTIVE, P_LINK_STATUS, P_IN_FORMATS, PROPERTY_COUNT = 15 };

struct gbm_bo {
    int width_px, height_px;
    enum allocation allocation;
    uint8_t *rgba; /* bottom row first */
    bool is_locked;
    void *data;
    void (*destroy)(struct gbm_bo *buffer, void *data);
};

struct fake_screen {
    int width_px, height_px; /* 0 while it is unplugged */
    bool is_uncertain;
    int flips_to_lose, flips_to_refuse;
    int modesets, flips;
    uint64_t connector[PROPERTY_COUNT], crtc[PROPERTY_COUNT], plane[PROPERTY_COUNT];
    bool is_flipping;
    void *landing; /* of a flip that has ended */
};

struct fake_card {
    ino_t inode; /* of the pipe that is its node; 0 while there is none */
    bool is_render_only, is_held, is_gone;
    int modesets_to_refuse;
    struct fake_screen screens[FAKE_SCREENS];
};

struct fake {
    int64_t now_ns;
    struct fake_card cards[FAKE_CARDS];
    struct gbm_bo *framebuffers[FAKE_FRAMEBUFFERS], *latest_buffer;
    unsigned refused_by_gbm, refused_by_egl, refused_by_kms; /* sets of allocations */
    bool gpu_is_reset;
    int gpu_starts;
    int slow_width_px; /* a frame of this width takes `slow_frame_ns` */
    int64_t slow_frame_ns;
    struct seat_event events[256];
    size_t event_count;
    char log[1 << 16];
    int log_lines;
};

extern struct fake fake;

/* Makes the node ./cardN. */
struct fake_card *fake_add_card(int number);
void fake_remove_card(int number);

/* What a person would see there; NULL if it is dark. */
const struct gbm_bo *fake_picture(const struct fake_card *card, int screen);
