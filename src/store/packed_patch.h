#pragma once

/* One patch of the saved sheet, in a form that compresses well. docs/state.md gives it. */

#include "store/frames.h"
#include "store/sheet_copy.h"

/* Each takes about a third of the bytes of the one before. */
enum fidelity {
    FIDELITY_EXACT,
    FIDELITY_ROUNDED, /* each amount to a square */
    FIDELITY_HALF,    /* that, at half the resolution */
    FIDELITY_QUARTER,
    FIDELITY_EIGHTH,
};

void packed_patch_write(struct frame_writer *writer, const struct plane *plane, int patch,
                        enum fidelity fidelity);

/* `values` has room for a patch of the plane. */
bool packed_patch_read(struct frame_reader *reader, const struct plane *plane, enum fidelity fidelity,
                       uint16_t *values);
