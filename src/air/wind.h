#pragma once

#include "gpu/block.h"
#include "gpu/texture.h"
#include "shaders/air_layout.h"

/* The lattice of air over the sheet, in cells and steps. Layer 0 lies on the paper. */
struct wind {
    struct wind_params params; /* all but the sizes may be changed between runs */
    int current;
    GLuint populations[2]; /* for each direction, a float for each cell */
    GLuint columns;
    struct gpu_texture surface;
    struct gpu_block params_block;
    GLuint program;
    void *zeros; /* as large as the populations */
};

/* It starts still. Logs why it fails; finish it either way. */
bool wind_init(struct wind *wind, const struct wind_params *params);
void wind_finish(struct wind *wind);

void wind_make_still(struct wind *wind);

/* One for each cell of a layer. They act in every later step. */
void wind_set_columns(struct wind *wind, const struct air_column *columns);

void wind_run(struct wind *wind, int steps);

static inline float wind_omega(float viscosity_cells2)
{
    return 1 / (3 * viscosity_cells2 + 0.5F);
}
