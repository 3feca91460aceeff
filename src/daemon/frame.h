#pragma once

#include "daemon/show.h"

/* Takes the input, advances the sheet, and sends it to the table and then the mirror. Needs the engine. */
void frame_draw(struct show *show);

/* No flip follows the last one, so neither the pacer nor the figures should count from it. */
void frame_forget_flips(struct show *show);
