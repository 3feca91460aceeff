#pragma once

/* A visitor at the keep wells of the staged daemon. */

#include "stage.h"

/* A screen of that size with a blot on it, and wells at its top and bottom. */
struct fake_card *start_with_wells(int width_px, int height_px, const char *base_url);

struct vec2 well_place(int station, enum well well);

/* Like pass(), but the GPU and the album's disk take none of the fake's time. */
void pass_with_album(int64_t duration_ns);
void pass_until_kept(void);

/* A finger at each of a set of stations, until the moment when the wells act. */
void hold_keep_wells(unsigned stations);

/* Screen 0, as a grey PGM file. */
void photograph(const struct fake_card *card, const char *path);
