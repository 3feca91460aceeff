#pragma once

#include "input/device/sample.h"

/* A device's kernel node, opened a second time for what libinput leaves out or holds back. */
struct node;

/* NULL if the device has already gone. */
struct node *node_open(const char *path);
void node_close(struct node *node);

/* It was unplugged, though libinput may not have said so yet. */
bool node_is_gone(const struct node *node);

/* Adds the size and pressure of that slot at the sample's time. A single-touch panel has slot -1. */
void node_complete_touch(struct node *node, int slot, struct sample *sample);

/*
 * Where a pointer has only two buttons, libinput delays a press by 50 ms in case the other follows, and
 * cannot be told not to. Many infrared frames are such pointers, and would lose the start of every stroke.
 */
bool node_is_pressed(struct node *node, int64_t time_ns);
