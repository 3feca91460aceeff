#pragma once

#include "render/sprites.h"
#include "wells/faces.h"
#include "wells/wells.h"

#define BOARD_CODE_S 40

/* Shows the wells, their choices, and the QR codes of pictures that were kept. All zeros shows nothing. */
struct board {
    struct sprites sprites;
    struct face_texel *scratch;
    int face_px, ring_px;
    bool can_keep; /* otherwise that well is pale */
    struct code {
        int side_px;
        int64_t until_ns;
    } codes[STATION_LIMIT];
};

/* Again whenever the layout or the seal changes. It takes nothing from the GPU while there are no stations.
 */
void board_paint(struct board *board, const struct well_layout *layout, float pixel_mm,
                 const struct seal_face *seal);
void board_finish(struct board *board);

void board_show_code(struct board *board, int station, const char *url, int64_t time_ns);

/* When the last code has gone. */
int64_t board_settled_ns(const struct board *board);

void board_draw(struct board *board, const struct wells *wells, const struct output *output, int64_t time_ns);
