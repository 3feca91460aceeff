#include "wells/board.h"

#include <stdlib.h>

#include "util/alloc.h"

enum { CELLS_ACROSS = 4, FIRST_CODE_CELL = FACE_RING + 1 };
_Static_assert(FIRST_CODE_CELL + STATION_LIMIT <= CELLS_ACROSS * CELLS_ACROSS, "the atlas holds them all");

/* Sides, in widths of a well. A face has a margin for its shadow. */
static const float face_side = 1.16F, ring_side = 1.44F, code_side = 4.4F;

static struct box cell(int index, int side_px)
{
    return box_move((struct box){0, 0, side_px, side_px}, index % CELLS_ACROSS * FACE_SIDE_LIMIT,
                    index / CELLS_ACROSS * FACE_SIDE_LIMIT);
}

/* Half as fine again as the picture, since they lie between its pixels. */
static int side_in_px(float side_mm, float pixel_mm)
{
    return clampi((int)(1.5F * side_mm / pixel_mm), 16, FACE_SIDE_LIMIT);
}

void board_paint(struct board *board, const struct well_layout *layout, float pixel_mm,
                 const struct seal_face *seal)
{
    board_finish(board);
    if (!layout->station_count)
        return;
    sprites_init(&board->sprites, CELLS_ACROSS * FACE_SIDE_LIMIT);
    board->scratch = alloc_zeroed((size_t)FACE_SIDE_LIMIT * FACE_SIDE_LIMIT, sizeof *board->scratch);
    board->face_px = side_in_px(face_side * layout->size_mm, pixel_mm);
    board->ring_px = side_in_px(ring_side * layout->size_mm, pixel_mm);
    for (enum well face = 0; face <= FACE_RING; face++) {
        int side_px = face == FACE_RING ? board->ring_px : board->face_px;
        face_paint(board->scratch, side_px, face, seal);
        gpu_texture_write_box(&board->sprites.atlas, cell(face, side_px), board->scratch);
    }
}

void board_finish(struct board *board)
{
    if (board->scratch)
        sprites_finish(&board->sprites);
    free(board->scratch);
    *board = (struct board){.can_keep = board->can_keep};
}

void board_show_code(struct board *board, int station, const char *url, int64_t time_ns)
{
    int side_px = board->scratch ? face_paint_code(board->scratch, url) : 0;
    if (!side_px)
        return;
    gpu_texture_write_box(&board->sprites.atlas, cell(FIRST_CODE_CELL + station, side_px), board->scratch);
    board->codes[station] = (struct code){side_px, time_ns + BOARD_CODE_S * NS_PER_S};
}

int64_t board_settled_ns(const struct board *board)
{
    int64_t settled_ns = 0;
    for (int i = 0; i < STATION_LIMIT; i++)
        settled_ns = board->codes[i].until_ns > settled_ns ? board->codes[i].until_ns : settled_ns;
    return settled_ns;
}

static void add_well(struct board *board, const struct wells *wells, int station, enum well well,
                     int64_t time_ns)
{
    const struct well_layout *layout = &wells->layout;
    struct sprite sprite = {cell(well, board->face_px),
                            well_layout_centre(layout, station, well),
                            well_layout_right(layout, station),
                            face_side * layout->size_mm,
                            .opacity = well == WELL_KEEP && !board->can_keep ? 0.3F : 1,
                            .revealed = 1};
    sprites_add(&board->sprites, sprite);
    sprite.source = cell(FACE_RING, board->ring_px);
    sprite.side_mm = ring_side * layout->size_mm;
    sprite.revealed = wells_ring(wells, station, well, time_ns);
    if (sprite.revealed > 0)
        sprites_add(&board->sprites, sprite);
}

/* It stands just beyond the wells, where the hand that held one does not hide it. */
static void add_code(struct board *board, const struct well_layout *layout, int station, int64_t time_ns)
{
    const struct code *code = &board->codes[station];
    struct vec2 right = well_layout_right(layout, station);
    float side_mm = code_side * layout->size_mm;
    struct vec2 centre_mm = vec2_along(layout->stations[station].centre_mm, (struct vec2){right.y, -right.x},
                                       side_mm / 2 + 0.9F * layout->size_mm);
    float opacity = clampf((float)seconds_of(code->until_ns - time_ns), 0, 1);
    if (opacity > 0)
        sprites_add(&board->sprites, (struct sprite){cell(FIRST_CODE_CELL + station, code->side_px),
                                                     centre_mm, right, side_mm, opacity, 1});
}

void board_draw(struct board *board, const struct wells *wells, const struct output *output, int64_t time_ns)
{
    const struct well_layout *layout = &wells->layout;
    if (!board->sprites.program)
        return;
    for (int station = 0; station < layout->station_count; station++) {
        for (int i = 0; i < layout->well_count; i++)
            add_well(board, wells, station, layout->wells[i], time_ns);
        add_code(board, layout, station, time_ns);
    }
    sprites_draw(&board->sprites, output, layout->sheet_mm);
}
