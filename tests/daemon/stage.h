#pragma once

/* A real show on the fake machine. Each test starts with no card and no device, in an empty folder. */

#include "daemon/steward.h"
#include "fake.h"
#include "support.h"

#define MS (NS_PER_S / 1000)
#define PANEL 1 /* its serial */

#define STAGE_CONFIG "moyun.conf" /* it does not exist at first */

extern struct steward stage;

int stage_enter(void **state);
int stage_leave(void **state);
#define stage_test(name) cmocka_unit_test_setup_teardown(name, stage_enter, stage_leave)

/* A crash saves nothing. A start keeps the settings, and plugs the panel in. */
void stage_stop(void);
void stage_crash(void);
void stage_start(void);

void set(const char *assignment);
void plug_screen(struct fake_card *card, int screen, int width_px, int height_px);
void plug_device(uint32_t serial, enum device_kind kind);
void deliver(struct seat_event event);
void touch(enum contact_phase phase, struct vec2 place);

/* Drives the show as the event loop would, with no hotplug event. */
void pass(int64_t duration_ns);
void pass_until_still(void);

/* A 96x64 screen on card 0 and a panel, and then a dry blot at BLOT. */
struct fake_card *start_blank(void);
struct fake_card *start_painted(void);
#define BLOT ((struct vec2){0.25F, 0.25F})

void paint_blot(struct vec2 place);
struct show_status status(void);

/* Of a lit screen. Black bars are no ink. */
bool has_ink(const struct fake_card *card, int screen, struct vec2 place);
bool has_paper(const struct fake_card *card, int screen, struct vec2 place);

/* The blot is there and nowhere else, on a screen of the first one's shape. */
bool shows_painting(const struct fake_card *card, int screen);

/* Of all that screen 0 shows. */
uint32_t picture_hash(const struct fake_card *card);
