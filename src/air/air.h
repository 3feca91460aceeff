#pragma once

#include "input/contact.h"
#include "sim/sheet.h"

/*
 * The air over a sheet, and all that it does to it. It is handed contacts and ticks, and reads no clock.
 * To all but air_surface, NULL is air that never moves.
 */
struct air;

/* From now on the sheet dries by this air, so tick it no more once the air is gone. Logs why it returns NULL.
 */
struct air *air_create(const struct air_settings *settings, struct sheet *sheet);
void air_destroy(struct air *air);

/* The wind and the sides may change at any time. */
void air_configure(struct air *air, const struct air_settings *settings);

/* A breath is a gust, and any other contact a hand. It must be within the limits, and counts at the next
 * tick. */
void air_contact(struct air *air, const struct contact *contact);

/* Call it when the sheet is cleared: ink that is being blown goes too. */
void air_clear(struct air *air);

/* Just before the sheet's tick of that number. Those of air at rest cost nothing, and may be skipped. */
void air_tick(struct air *air, int64_t number);
bool air_is_at_rest(const struct air *air);

/* A contact is down, or its gust still blows. */
bool air_is_stirred(const struct air *air);

/*
 * The lowest layer, filtered, from corner to corner of the sheet: x and y are the velocity in mm a second, z
 * is how much of it is felt (0 to 1), and w is the strength of any gust (0 to 1).
 */
const struct gpu_texture *air_surface(const struct air *air);
