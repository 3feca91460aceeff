#pragma once

#include "preview/preview.h"

/* Takes events and draws frames until the preview is over. */
void loop_run(struct preview *preview);
