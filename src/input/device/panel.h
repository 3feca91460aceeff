#pragma once

#include "input/device/sample.h"

/* libinput drops the size and pressure of a touch, so they are read from a second descriptor of its node. */
struct panel;

/* NULL if the device gives neither. */
struct panel *panel_open(const char *path);
void panel_close(struct panel *panel);

/* Adds what the panel said of that slot at the sample's time. A single-touch panel has slot -1. */
void panel_complete(struct panel *panel, int slot, struct sample *sample);
