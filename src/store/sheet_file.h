#pragma once

/* The saved sheet: a whole one, and then the changes to it. docs/state.md gives the format. */

#include <stdio.h>

#include "store/packed_patch.h"

#define SHEET_FILE_VERSION 1

/* `running_s` is the time now, on the clock of CELL_WET_AT_S. */
bool sheet_file_write_whole(FILE *stream, const struct sheet_copy *copy, uint16_t running_s);

/* The unsaved patches, at any fidelity but exact. */
bool sheet_file_write_changes(FILE *stream, const struct sheet_copy *copy, enum fidelity fidelity,
                              uint16_t running_s);

enum sheet_reading {
    SHEET_SOUND, /* perhaps but for last changes that were cut short */
    SHEET_DAMAGED,
    SHEET_NEWER,
};

/*
 * The copy gets all that came before the first fault, and does not exist if nothing did. Its running time
 * starts again from 0. The stream must be able to seek.
 */
enum sheet_reading sheet_file_read(FILE *stream, struct sheet_copy *copy);
